//! The vertices of constraint logic, as models.
