echo '∃x ∀y ∃z (x ∨ y ∨ ¬z)(¬x ∨ z)(¬y ∨ z)' | reductio reduce directed-geography - > board.json
reductio draw board.json --perfect -o board.svg
reductio draw board.json --line x.T x.join -o opening.tex
reductio check slime-trail-as-described --cases 100 --json > report.json    # exits 1
reductio draw report.json --counterexample winner -o fault.tex
