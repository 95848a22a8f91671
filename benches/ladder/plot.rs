//! The plot of time against size, on logarithmic axes.

use crate::support::RUNGS;

pub struct Curve {
    pub family: &'static str,
    pub search: &'static str,
    pub points: Vec<(usize, f64)>,
}

impl Curve {
    pub fn new(family: &'static str, search: &'static str) -> Self {
        Self { family, search, points: Vec::new() }
    }
}

pub fn svg(curves: &[Curve]) -> String {
    let x = |rung: usize| 70.0 + ((rung as f64).log2() - 3.0) * 96.0;
    let y = |seconds: f64| 370.0 - (seconds.log10() + 3.0) * 70.0;
    let text = |x: f64, y: f64, anchor: &str, text: &str| {
        format!(r#"<text x="{x:.0}" y="{y:.0}" text-anchor="{anchor}">{text}</text>"#)
    };
    let mut parts = vec![r#"<rect width="820" height="420" fill="white"/>"#.to_owned()];
    for (power, label) in (-3..).zip(["1 ms", "10 ms", "0.1 s", "1 s", "10 s", "100 s"]) {
        let y = y(10_f64.powi(power));
        parts.extend([
            format!(r##"<path d="M70 {y:.0}H550" stroke="#ddd"/>"##),
            text(62.0, y + 4.0, "end", label),
        ]);
    }
    parts.extend(RUNGS.map(|rung| text(x(rung), 388.0, "middle", &rung.to_string())));
    parts.push(text(310.0, 410.0, "middle", "variables (CPU time is for a rung's six instances)"));
    for (index, curve) in curves.iter().enumerate() {
        let colour = ["#000", "#0072b2", "#d55e00", "#009e73"][index.div_ceil(3) % 4];
        let dashes = ["none", "2 4", "8 4"][index % 3];
        let stroke = format!(
            r#"fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}""#
        );
        let points: Vec<String> = curve
            .points
            .iter()
            .map(|&(rung, seconds)| format!("{:.1},{:.1}", x(rung), y(seconds)))
            .collect();
        let row = 30.0 + 22.0 * index as f64;
        parts.push(format!(
            r#"<polyline points="{}" {stroke}/><path d="M570 {row}h30" {stroke}/>"#,
            points.join(" ")
        ));
        parts.push(text(606.0, row + 4.0, "start", &format!("{} {}", curve.family, curve.search)));
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 820 420\" font-family=\"sans-serif\" font-size=\"13\">\n{}\n</svg>\n",
        parts.join("\n")
    )
}
