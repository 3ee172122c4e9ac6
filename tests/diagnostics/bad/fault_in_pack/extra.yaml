pack_for: ../fault_in_pack.yaml
phases:
  extra:
    do: shuffle stok
