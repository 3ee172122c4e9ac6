extends: go_fsh
