cat > board.json <<'EOF'
{ "game": "rules", "facts": ["free a", "free b"],
  "moves": [
    { "name": "a", "by": "first", "needs": ["free a"], "removes": ["free a"], "adds": ["made a"] },
    { "name": "b", "needs": ["free b"], "forbids": ["made a"], "removes": ["free b"] } ],
  "endings": [{ "needs": ["made a"], "forbids": ["free b"], "winner": "first" }] }
EOF
reductio solve board.json --line
echo 'digraph { a -> b -> c -> a }' | reductio solve - --game directed-edge-geography --start a
nauty-geng -q -c 4 | reductio solve - --game node-kayles
