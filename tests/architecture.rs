//! The modules depend on each other as `docs/architecture.md` says.

use std::path::{Path, PathBuf};

/// The first name after each `crate::`, and after each `super::` that leaves the module.
fn imports(source: &str, depth: usize) -> Vec<String> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code: String = code.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let code = code.replace(&"super::".repeat(depth), "crate::");
    let first_name = |path: &str| {
        let name = path.trim_start().chars().take_while(|&it| it.is_alphanumeric() || it == '_');
        name.collect::<String>()
    };
    let names = code.split("crate::").skip(1).flat_map(|path| match path.strip_prefix('{') {
        Some(list) => list.split("};").next().unwrap().split(',').map(first_name).collect(),
        None => vec![first_name(path)],
    });
    names.filter(|name| !name.is_empty()).collect()
}

/// Each source file of a module, with what it imports from the crate. Files of tests are left out.
fn imports_of(module: &str) -> Vec<(PathBuf, String)> {
    const TESTS: [&str; 3] = ["tests.rs", "samples.rs", "soundness.rs"];
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut paths, mut found) = (vec![src.join(module), src.join(format!("{module}.rs"))], vec![]);
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|it| it == "rs")
            && !TESTS.iter().any(|name| path.ends_with(name))
        {
            let depth = path.strip_prefix(&src).unwrap().components().count();
            let names = imports(&std::fs::read_to_string(&path).unwrap(), depth);
            found.extend(names.into_iter().map(|name| (path.clone(), name)));
        }
    }
    found
}

#[test]
fn imports_are_found_in_each_way_of_writing_them() {
    assert_eq!(
        imports("use crate::{Error, json};\nsuper::super::solve()", 2),
        ["Error", "json", "solve"]
    );
}

#[test]
fn the_trusted_core_imports_only_errors_and_limits() {
    const ALLOWED: [&str; 8] =
        ["game", "certificate", "error", "Error", "ErrorKind", "Result", "limits", "Limits"];
    let found = ["game", "certificate", "error", "limits"].map(imports_of).concat();
    assert!(found.len() > 10, "{found:?}");
    for (path, name) in found {
        assert!(ALLOWED.contains(&name.as_str()), "{} uses `{name}`", path.display());
    }
}

#[test]
fn a_module_uses_only_those_above_it_in_the_table() {
    let table = include_str!("../docs/architecture.md").split("| Module |").nth(1).unwrap();
    let rows = table.lines().skip(2).take_while(|row| row.starts_with('|'));
    let modules: Vec<&str> =
        rows.flat_map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2)).collect();
    let declared = include_str!("../src/lib.rs")
        .lines()
        .filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'));
    for module in declared {
        let place = modules.iter().position(|&listed| listed == module);
        let below = &modules[place.unwrap_or_else(|| panic!("the table lacks {module}")) + 1..];
        for (path, name) in imports_of(module) {
            assert!(!below.contains(&name.as_str()), "{} uses `{name}`", path.display());
        }
    }
}

#[test]
fn solvers_know_no_names_and_reductions_no_solver() {
    let barred: [(&str, &[&str]); 4] = [
        ("solve", &["qbf", "diagram", "games"]),
        ("games", &["solve", "qbf"]),
        ("gadget", &["qbf"]),
        ("reduce", &["solve"]),
    ];
    for (module, others) in barred {
        for (path, name) in imports_of(module) {
            assert!(!others.contains(&name.as_str()), "{} uses `{name}`", path.display());
        }
    }
}
