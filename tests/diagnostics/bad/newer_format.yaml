format: 9
name: Later
