reductio check pseudoarc --cases 2000 --time 0.01 --json > part.json    # exits 3
reductio check pseudoarc --cases 2000 --resume part.json
mkdir shards
parallel 'reductio check --cases 400 --jobs 1 --shard {}/4 --json > shards/{}.json' ::: 1 2 3 4
reductio merge shards
