part_of: ../fault_in_part.yaml
phases:
  extra:
    do: draw 1 to player.hnad
