play:
  arguments:
  - required, one
  flags:
    --seats: optional, one value
    --save: optional, one value
    --players: optional, one value
    --set: optional, many values
    --pack: optional, many values
    --without-pack: optional, many values
    --seed: optional, one value
    --trace: optional, no value
resume:
  arguments:
  - optional, one
  flags:
    --seats: optional, one value
    --save: optional, one value
replay:
  arguments:
  - optional, one
  flags:
    --seat: optional, one value
serve:
  arguments:
  - optional, many
  flags:
    --host: optional, one value
    --port: optional, one value
    --allow-host: optional, many values
    --players: optional, one value
    --set: optional, many values
    --pack: optional, many values
    --without-pack: optional, many values
    --seed: optional, one value
list:
  arguments: []
  flags: {}
show:
  arguments:
  - required, one
  flags:
    --resolved: optional, no value
    --players: optional, one value
    --set: optional, many values
    --pack: optional, many values
    --without-pack: optional, many values
    --seed: optional, one value
check:
  arguments:
  - required, many
  flags:
    --format: optional, one value
    --strict: optional, no value
    --games: optional, one value
test:
  arguments:
  - required, many
  flags:
    --coverage: optional, no value
    --junit: optional, one value
    -k: optional, one value
    --trace: optional, no value
new:
  arguments:
  - required, one
  flags:
    --from: optional, one value
simulate:
  arguments:
  - required, one
  flags:
    -n: optional, one value
    --seats: optional, one value
    --measure: optional, many values
    --by: optional, many values
    --skill: optional, no value
    --skill-bot: optional, one value
    --skill-games: optional, one value
    --engine: optional, one value
    --jobs: optional, one value
    --cluster: optional, one value
    --json: optional, no value
    --csv: optional, one value
    --report: optional, one value
    --players: optional, one value
    --set: optional, many values
    --pack: optional, many values
    --without-pack: optional, many values
    --seed: optional, one value
compare:
  arguments:
  - required, many
  flags:
    --vary: optional, many values
    -n: optional, one value
    --seats: optional, one value
    --measure: optional, many values
    --by: optional, many values
    --skill: optional, no value
    --skill-bot: optional, one value
    --skill-games: optional, one value
    --engine: optional, one value
    --jobs: optional, one value
    --cluster: optional, one value
    --json: optional, no value
    --csv: optional, one value
    --report: optional, one value
    --players: optional, one value
    --set: optional, many values
    --pack: optional, many values
    --without-pack: optional, many values
    --seed: optional, one value
schema:
  arguments: []
  flags: {}
lsp:
  arguments: []
  flags:
    --stdio: optional, no value
