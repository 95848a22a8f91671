//! Checks a proof on rules: that one set of facts and moves acts as another.
