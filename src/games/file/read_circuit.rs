//! Reading a circuit: `"game": "circuit"`.

use super::fields::{Fields, GateFields, Name, word};
use super::read_graph::GraphReader;
use crate::diagram::file::resolver::name;
use crate::games::{Circuit, Gate, Ruleset, Setup};
use crate::{Error, Result};

pub(super) fn read<'a>(text: &'a str, mut fields: Fields<'a>) -> Result<Setup> {
    fields.refuse_foreign_keys(text, "circuit", |key| Ruleset::CIRCUIT.has_key(key))?;
    let listed = fields.gates.take().ok_or_else(|| Error::new("missing field `gates`"))?.0;
    let gates = listed.iter().map(|fields| gate(text, fields)).collect::<Result<_>>()?;
    let circuit = Circuit::checked(gates).map_err(|flaw| match flaw.gate {
        Some(gate) => flaw.error.at_slice(text, listed[gate].name.get()),
        None => flaw.error,
    })?;
    let mut reader = GraphReader::begin(text, &fields, Some(true), None)?;
    for gate in &listed {
        reader.vertex(gate.name)?;
    }
    for wire in circuit.wires() {
        reader.resolver.draft.edge(wire.from, wire.to)?;
    }
    Ok(Setup { graph: reader.finish(fields)?.graph, ..circuit.into() })
}

fn gate(text: &str, fields: &GateFields) -> Result<Gate> {
    let names = |wires: &[Name]| -> Result<Vec<String>> {
        wires.iter().map(|wire| Ok(name(text, wire)?.into_owned())).collect()
    };
    Ok(Gate {
        name: name(text, fields.name)?.into_owned(),
        kind: word(text, fields.kind, str::parse)?,
        inputs: names(&fields.inputs)?,
        outputs: names(&fields.outputs)?,
    })
}
