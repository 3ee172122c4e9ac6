extends: [others/for_two.yaml, others/for_four.yaml]
