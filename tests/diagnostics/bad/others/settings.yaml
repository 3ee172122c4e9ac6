password: hunter2
