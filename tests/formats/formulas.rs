//! Each formula syntax means what its writer meant, or is refused with the cause.

use reductio::qbf::{Formula, Literal, Quantifier, evaluate};
use reductio::{Limits, Random};

fn read(text: &str) -> Formula {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn truth(text: &str) -> bool {
    evaluate(&read(text), &Limits::default()).unwrap().truth
}

#[test]
fn what_is_shown_reads_back() {
    let random = &mut Random::new(1, 0);
    for _ in 0..3000 {
        let count = random.below(5);
        let quantifiers = [Quantifier::Exists, Quantifier::Forall];
        let prefix = (0..count).map(|_| quantifiers[random.below(2)]).collect();
        let mut clauses = vec![Vec::new(); random.below(4)];
        for clause in clauses.iter_mut().filter(|_| count > 0) {
            for _ in 0..random.below(4) {
                clause.push(Literal::new(random.below(count), random.one_in(2)));
            }
        }
        let formula = Formula::new(prefix, clauses).unwrap();
        for text in [format!("{formula}"), format!("{formula:#}"), formula.to_qdimacs()] {
            assert_eq!(read(&text), formula, "{text}");
            assert_eq!(read(&text).to_string(), formula.to_string());
        }
    }
}

#[test]
fn every_spelling_gives_the_same_formula() {
    let expected = read("p cnf 2 2\na 1 0\ne 2 0\n1 -2 0\n-1 2 0\n");
    for text in [
        "∀x∃y(x∨¬y)∧(¬x∨y)",
        "forall x exists y (x | !y) & (~x | y)",
        "FORALL x: Exists y. (x OR NOT y) AND (-x || y);",
        "forall x, exists y, [x \\/ ~y] /\\ [~x \\/ y]",
        "# a comment\r\n\r\nforall\tx\rexists y // another\r(x v -y)\n(x -> y)",
        "(∀x)(∃y)(x + ȳ)·(x̄ + y)",
        "∀x (∃y ((x ∨ ¬y)(¬x ∨ y)))",
        "∀x₁ ∃x₂ (x_1 ∨ ¬x_{2})(¬x1 ∨ x₂)",
        "∀x_1 ∃x1 (x_1 ∨ ¬x1)(¬x_1 ∨ x1)",
        "∀c ∃p (c ∨ ¬p)(¬c ∨ p)",
        "∀x ∃x' (x ∨ ¬x′)(¬x ∨ x')",
        r"\forall x \exists y : (x \lor \neg y) \land (\lnot x \vee y)",
        r"$\varphi = \forall x_1~\exists x_{1,2}\, \left(x_1 \vee \bar{x}_{1,2}\right) \wedge (\overline{x_1} \lor x_{1, 2}).$",
        r"\[ \forall \alpha \in \{0,1\} \exists \mathit{out} \colon (\alpha \text{ or } \neg\mathit{out})(\alpha \Rightarrow \mathit{out}) \]",
        "#QCIR-G14 5\nforall(1)\nexists(2)\noutput(5)\n3 = or(1, -2)\n4 = or(-1, 2)\n5 = and(3, 4)",
        "\u{feff}FORALL (x)\r\n\r\nExists(y)\r\nOUTPUT(-g)\r\n# note\r\ng\t= XOR(y,x)",
    ] {
        let mut clauses = read(text).clauses().to_vec();
        clauses.iter_mut().for_each(|clause| clause.sort());
        clauses.sort();
        assert_eq!(
            Formula::new(read(text).prefix().to_vec(), clauses).unwrap(),
            expected,
            "{text}"
        );
    }
}

#[test]
fn precedence_and_scope_are_the_usual_ones() {
    for (bare, bracketed) in [
        ("a | b & c", "a | (b & c)"),
        ("!a & b | c", "((!a) & b) | c"),
        ("a -> b -> c", "a -> (b -> c)"),
        ("a | b -> c & a", "(a | b) -> (c & a)"),
        ("a -> b <-> c", "(a -> b) <-> c"),
        ("!(a)(b) | c", "(!a & b) | c"),
        ("a != b", "a xor b"),
    ] {
        assert!(truth(&format!("forall a b c : ({bare}) <-> ({bracketed})")), "{bare}");
    }
    assert!(!truth("forall a b c : (a -> b -> c) <-> ((a -> b) -> c)"));
    assert_eq!(read("exists x forall y z x | y").to_string(), "∃x ∀y ∀z (x ∨ y)");
    assert_eq!(read("∀x ∃y x ∨ (y ∧ ¬x)").to_string(), "∀x ∃y ∃_1 (x ∨ _1)(¬_1 ∨ y)(¬_1 ∨ ¬x)");
    assert_eq!(read("c & (d | !c)").to_string(), "∃c ∃d (c)(d ∨ ¬c)");
}

#[test]
fn names_from_qcir_stay_apart_when_shown() {
    let formula = read("free(1)\nforall(x1, or, _1)\noutput(g)\nh = and(1, x1)\ng = or(h, or)");
    assert_eq!(formula.to_string(), "∃x1 ∀x1_ ∀or_ ∀_1 ∃_2 (_2 ∨ or_)(¬_2 ∨ x1)(¬_2 ∨ x1_)");
    assert_eq!(read(&formula.to_string()), formula);
    assert_eq!([0, 1, 2, 3].map(|variable| formula.label(variable)), ["1", "x1", "or", "_1"]);
    assert_eq!([3, 4].map(|variable| formula.is_helper(variable)), [false, true]);
}

/// Random circuits over four variables, in both syntaxes, against their truth tables.
#[test]
fn conversion_to_cnf_keeps_the_truth() {
    let random = &mut Random::new(2, 0);
    let mut trues = 0;
    for _ in 0..2000 {
        let words: Vec<_> = (0..4).map(|_| ["exists", "forall"][random.below(2)]).collect();
        let mut tables = vec![0xff00_u16, 0xf0f0, 0xcccc, 0xaaaa];
        let mut texts: Vec<_> = (0..4).map(|place| format!("w{place}")).collect();
        let mut gates = String::new();
        for gate in 4..5 + random.below(7) {
            let [(a, p, x), (b, q, y), (c, r, z)] = [(); 3].map(|()| {
                let (input, negated) = (random.below(gate), random.one_in(2));
                let (sign, mask) = if negated { ("-", !0) } else { ("", 0) };
                (tables[input] ^ mask, format!("{sign}w{input}"), format!("{sign}{}", texts[input]))
            });
            let (table, call, text) = match random.below(6) {
                0 => (a & b, format!("and({p}, {q})"), format!("({x} & {y})")),
                1 => (a | b | c, format!("or({p}, {q}, {r})"), format!("({x} | {y} | {z})")),
                2 => (a ^ b, format!("xor({p}, {q})"), format!("({x} xor {y})")),
                3 => (a, format!("and({p})"), format!("({x})")),
                4 => (0, "or()".to_owned(), "false".to_owned()),
                _ => (
                    a & b | !a & c,
                    format!("ite({p}, {q}, {r})"),
                    format!("(({x} -> {y}) & ({x} | {z}))"),
                ),
            };
            gates += &format!("w{gate} = {call}\n");
            tables.push(table);
            texts.push(text);
        }
        let last = tables.len() - 1;
        let mut rows: Vec<bool> = (0..16).map(|row| tables[last] >> row & 1 == 1).collect();
        for &word in words.iter().rev() {
            let wanted = word == "exists";
            rows = rows.chunks(2).map(|pair| pair.contains(&wanted) == wanted).collect();
        }
        let prefix = |open, close| -> String {
            (0..4).map(|place| format!("{}{open}w{place}{close}", words[place])).collect()
        };
        let qcir = format!("{}output(w{last})\n{gates}", prefix("(", ")\n"));
        let mut lines: Vec<&str> = gates.lines().collect();
        lines.push(lines[random.below(lines.len())]);
        lines.sort_by_cached_key(|_| random.below(100));
        let shuffled = format!("{}output(w{last})\n{}", prefix("(", ")\n"), lines.join("\n"));
        assert_eq!(read(&shuffled), read(&qcir), "{shuffled}");
        for text in [qcir, format!("{}: {}", prefix(" ", " "), texts[last])] {
            assert_eq!(truth(&text), rows[0], "{text}");
        }
        trues += usize::from(rows[0]);
    }
    assert!((500..1500).contains(&trues), "{trues}");
}

#[test]
fn doubtful_formulas_are_refused_with_place_and_cause() {
    for (text, message) in [
        ("forall xy (x | y)", "line 1, column 12: `x` is not quantified"),
        ("exists x\nforall x (x)", "line 2, column 8: `x` is quantified twice"),
        ("(x)(x')", "if the prime is a negation"),
        ("x ^ y", "may mean and or xor"),
        ("x^y", "may mean and or xor"),
        ("x^{1} | y", "a superscript may be an index or a sign"),
        ("x^(1) | y", "a superscript"),
        ("x^{(i)}", "a superscript"),
        (r"\exists x^a (x^a)", "a superscript"),
        ("a xor b & c", "add brackets"),
        ("a = b | c", "add brackets"),
        (r"\forall x~(x \lor x)", "a space or a negation"),
        (r"~\forall x (x)", "a space or a negation"),
        ("exists x (x & forall y (y))", "not prenex"),
        ("!forall x (x)", "not prenex"),
        ("(forall x (x)) -> false", "not prenex"),
        ("exists x y (x | y\n", "line 1, column 18: expected a connective or `)`, but the"),
        ("(x | y]", "found `]`"),
        ("x | y\n!x | z", "line 2, column 1: expected a connective"),
        ("(x | y), (z)", "found `,`"),
        ("exists x", "the formula ends"),
        ("exists x {}", "found `}`"),
        ("exists a.b (a.b)", "not quantified"),
        (r"\bigwedge x", r"unknown LaTeX command `\bigwedge`"),
        (r"\forall x ~\exists y (x)", "a space or a negation"),
        ("c\n", "only comments"),
        ("c only this\nc and this", "only comments"),
        ("e 1 0\n1 0", "expected the header"),
        ("#QCIR-G14\nexists(x)", "no `output"),
        ("exists(x)\noutput(g)", "line 2, column 8: `g` is neither"),
        ("exists(x)\noutput(g)\ng = and(g, x)", "line 3, column 9: `g` depends on itself"),
        ("exists(x)\noutput(x)\ng = or(h)\nh = or(x, -g)", "line 4, column 12: `g` depends on"),
        ("exists(x)\noutput(g)\ng = or(x)\ng = or(-x)", "line 4, column 1: `g` is defined twice"),
        ("exists(x, y)\noutput(g)\ng = ite(x, y, x)\ng = ite(y, x, x)", "defined twice"),
        ("exists(x)\noutput(g)\ng = or(x)\ng = and(x)", "defined twice"),
        (r"\begin{align} \exists x : x & \neg x \end{align}", "column 31: expected a connective"),
        (r"\exists x (x) \label{ \land (\neg x)", "found `\\land`"),
        (r"\exists x \in \{0, 0\} (x)", "the domain"),
        ("exists(x)\noutput(x)\nx = and()", "defined twice"),
        ("output(g)\ng = exists(x; x)", "only prenex"),
        ("exists(x)\noutput(g)\ng = xor(x, x, x)", "two inputs"),
        ("exists(x)\noutput(g)\ng = and(x, -", "line 3, column 1: expected a statement"),
        ("exists(a.b)\noutput(a.b)", "is no name"),
    ] {
        let error = text.parse::<Formula>().expect_err(text).to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
}

#[test]
fn files_from_papers_and_solvers_are_true() {
    for text in [
        include_str!("../data/tools/paper.tex"),
        include_str!("../data/tools/top-down.qcir"),
        include_str!("../data/tools/repeated-gate.qcir"),
        "exists(p, q)\ng = or(p, -q)\ng = OR(- q,p)\noutput(g)\noutput(g)",
    ] {
        assert!(truth(text), "{text}");
    }
}

#[test]
fn a_misspelt_quantifier_is_named() {
    let error = include_str!("../data/tools/misspelt.txt").parse::<Formula>().unwrap_err();
    assert!(error.to_string().starts_with("line 1, column 10: `exist` is never used"), "{error}");
    let typos = "exist exsits exits Exist existss foral froall forrall for_all forAl foreach";
    for word in typos.split(' ').chain(["for all", "there is", "all", "some", "E", "a", "Ǝ"]) {
        let named = format!("`{}`", word.split(' ').next().unwrap());
        for text in [
            format!("forall x {word} y (x | y)(!x | !y)"),
            format!("∃x, {word} y, z : x & y & z"),
            format!("exists left {word} right (left | right)"),
            format!("exists x. {word} y. x | y"),
            format!("{word} x forall y (x | y)"),
        ] {
            let error = text.parse::<Formula>().expect_err(&text).to_string();
            assert!(error.contains(&named), "{text}: {error}");
        }
    }
    for text in ["∃x pour tout y (x | y)", "∀x there exists y (x | y)", "∀x existiert y (y)"]
    {
        assert!(text.parse::<Formula>().unwrap_err().to_string().contains("never used"), "{text}");
    }
}

#[test]
fn an_unused_variable_is_no_misspelt_quantifier() {
    for text in [
        "exists a b c (a | c)",
        "exists d e f (d | f)",
        "exists A B C (A | C)",
        "exists x1 x2 x3 (x3)",
        "exists left spare right (left | right)",
        "exists x, spare, y (x | y)",
        "exists x exists exist y (x | y)",
        "exists x exit y (x | exit)",
    ] {
        assert_eq!(read(text).prefix(), [Quantifier::Exists; 3], "{text}");
    }
}

#[test]
fn the_layout_of_pasted_latex_changes_nothing() {
    let expected = read("∀x ∃y (x ∨ y)(¬x ∨ ¬y)");
    let frames = [
        (r"\begin{equation}\label{eq:a_{1}}", r"\end{equation}"),
        ("\\begin{align*} % a \\label{\n", r".\tag*{($\ast$)} \nonumber \end{align*}"),
        (r"\[\begin{array}[t]{r@{\,}l}", r", \end{array}\]"),
        (r"\begin{alignat}{2}", r"\\ \end{alignat}"),
        ("$$", "$$"),
    ];
    let titles = [
        "",
        r"\varphi &=",
        r"\Phi_1 := {}&",
        r"\mathcal{F} \coloneqq",
        r"F(x, y) \equiv",
        r"\psi \;\stackrel{\text{def}}{=}\;",
        r"Q \colon",
        r"\phi~=",
    ];
    let bodies = [
        r"\forall{x}\exists{y}\; & (x \lor y) \land {} \\[2pt] & (\neg{x} \lor \neg{y})",
        r"\forall_{x} \exists_y \Bigl[ (x \vee y) \right. \notag \\ &\quad \left. {}\wedge (\bar x \vee \bar y) \Bigr]",
        r"\forall x \in \mathbb{B} \exists y \in \{\top, \bot\} \\[x \lor y] \land \hspace*{1em} [\neg x \lor \neg y]",
        r"\forall~x~\exists {y}. \underbrace{(x \lor y)}_{C_{1}}~\land \\ \phantom{=} \overbrace{\lnot x \lor \lnot y}^2",
    ];
    for ((open, close), title, body) in itertools::iproduct!(frames, titles, bodies) {
        let text = format!("{open} {title} {body} {close}");
        assert_eq!(read(&text), expected, "{text}");
    }
    assert_eq!(read(r"\varphi = (x \land \neg x)"), read("(x)(!x)"));
    assert_eq!(read(r"\exists x \exists y : x & y"), read("(x)(y)"));
    assert_eq!(read("a = (b)").prefix().len(), 2);
}

#[test]
fn an_index_in_a_superscript_is_part_of_the_name() {
    let text = r"\exists x^{(1)} \forall x_2^{(10)} (\bar{x}^{(1)} \lor x^{(10)}_{2})";
    let formula: Formula = text.parse().unwrap();
    assert_eq!(formula.to_string(), "∃x¹ ∀x_2¹⁰ (¬x¹ ∨ x_2¹⁰)");
    assert_eq!(formula.to_string().parse::<Formula>().unwrap(), formula);
}
