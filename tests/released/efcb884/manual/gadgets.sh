cat > leaves.toml <<'EOF'
role    = "leaves"
game    = "node-kayles"
ports   = ["p"]
edges   = ["p a", "p b"]
acts-as = ["p z"]
EOF
reductio gadget prove leaves.toml    # exits 1
reductio gadget repair leaves.toml > mended.toml
reductio gadget prove mended.toml
cat > delay.toml <<'EOF'
role  = "delay"
game  = "directed-edge-geography"
ports = ["in", "out"]
edges = ["in > m > out"]

[[contract.states]]
name    = "fresh"
entries = [{ at = "in", exits = [{ at = "out", by = "opponent" }] }]
EOF
reductio gadget prove delay.toml
reductio gadget show arc-crossover > crossover.toml
reductio gadget prove crossover.toml --latex > cases.tex
reductio draw crossover.toml --line in_a a c1 c2 c3 out_b p -o wrong-turn.tex
cat > board.json <<'EOF'
{ "game": "node-kayles", "edges": [["u", "v"]],
  "copies": [{ "role": "leaves", "name": "left", "ports": { "p": "u" } }] }
EOF
reductio solve board.json --gadget mended.toml
reductio gadget find leaves.toml --max-vertices 3
reductio gadget mutate mended.toml
reductio gadget find leaves.toml --lattice hex --window 3x3
