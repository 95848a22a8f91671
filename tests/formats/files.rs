//! Damaged bytes, and stored files in another letter case.

use std::io::Write;

use reductio::check::Entry;
use reductio::files::{decode, decode_within, read};

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

#[test]
fn damaged_and_foreign_bytes_are_named() {
    let packed = gzip(b"p cnf 1 1\n1 0\n");
    for (bytes, message) in [
        (&packed[..packed.len() - 1], "gzip data is damaged or cut off"),
        (&gzip(&packed), "unpack it"),
        (b"\xfd7zXZ\0", "unpack it"),
        (b"a\0b\0", "save the file as UTF-8"),
        (b"\xff\xfe\0\0a\0\0\0", "NUL byte"),
        (b"p cnf 1 1\n1 0\n\0\0\0\0", "line 3, column 1: a NUL byte"),
    ] {
        let error = decode(bytes.to_vec()).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_corpus_entry_takes_keywords_in_any_case_but_no_stray_key() {
    let entry = |rest: &str| {
        format!(r#"{{"FORMAT": 1, "Reduction": "Mine", "Property": "Winner", {rest}}}"#)
            .parse::<Entry>()
    };
    let read = entry(r#""Expected_To_Fail": TRUE, "Instance": {"Key": 1}"#).unwrap();
    assert_eq!(
        (&*read.reduction, &*read.property, read.expected_to_fail),
        ("Mine", "winner", true)
    );
    assert_eq!(read.instance.to_text(), "{\"Key\":1}\n");
    for (rest, message) in [
        (r#""formula": "x", "formula": "!x""#, "duplicate field `formula`"),
        (r#""formula": "x", "expected_to_fial": true"#, "unknown field `expected_to_fial`"),
        (r#""formula": "x", "instance": null"#, "exactly one of"),
    ] {
        assert!(entry(rest).unwrap_err().to_string().contains(message), "{rest}");
    }
}

#[test]
fn a_markdown_fence_is_named_in_any_format() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pasted");
    std::fs::write(&path, "\n```toml\nrole = \"tap\"\nedges = [\"tap\"]\n```\n").unwrap();
    for error in [
        read(&path, str::parse::<reductio::gadget::Gadget>).unwrap_err(),
        read(&path, str::parse::<reductio::certificate::Certificate>).unwrap_err(),
        read(&path, str::parse::<Entry>).unwrap_err(),
    ] {
        assert!(error.to_string().contains("line 2, column 1: a Markdown fence"), "{error}");
    }
}

#[test]
fn the_limit_holds_after_unpacking_and_the_rest_stays_packed() {
    let mut packed = gzip(&vec![b' '; 2 << 20]);
    assert_eq!(decode_within(packed.clone(), 2 << 20).unwrap().len(), 2 << 20);
    // The damage would be reported if unpacking went on to the end.
    packed.pop();
    let error = decode_within(packed, 1 << 20).unwrap_err();
    assert_eq!(error.kind(), &reductio::ErrorKind::TooLarge);
    assert!(error.to_string().contains("once unpacked: the limit is 1 MiB"), "{error}");
}
