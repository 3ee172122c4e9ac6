extends: war
name: у╫уЫсно╥
