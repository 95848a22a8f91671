//! Tests of on_rules.
