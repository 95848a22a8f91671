reductio check --exec 'python3 examples/geography.py' --cases 200
reductio check --batch --exec 'python3 examples/tron.py' --cases 300
reductio check directed-geography --cases 300 --require planar    # exits 1
echo '∃x ∀y (x ∨ y)(x ∨ ¬y)' | reductio reduce slime-trail - > board.json
reductio solve board.json --certificate proof.json
reductio verify board.json proof.json
