echo '∃x (x)(¬x)' | reductio reduce slime-trail-hex - | reductio draw - --perfect -o hex.svg
reductio gadget prove gadgets/grid-tap.toml
reductio gadget prove gadgets/grid-crossover.toml
reductio gadget prove gadgets/parts/row-step.toml
reductio gadget prove gadgets/parts/clause-step.toml
