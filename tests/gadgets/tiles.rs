//! Circuits laid out from tiles, and read back from the cells alone.

use std::collections::HashMap;

use reductio::gadget::{Layout, Tiles, tile};
use reductio::games::{Circuit, GateKind, Wiring};
use reductio::{ErrorKind, Random};

/// Right, bottom, left and top.
const STEPS: [[i64; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];

fn letter(kind: GateKind) -> char {
    kind.name().chars().next().unwrap().to_ascii_uppercase()
}

/// A tile of 5 rows with this centre. An `i` leads to it from each input, and an `o` to each output.
fn picture(centre: char, inputs: usize, sides: &[usize]) -> String {
    let mut rows = [['#'; 5]; 5];
    rows[2][2] = centre;
    for (place, &side) in sides.iter().enumerate() {
        let [dx, dy] = STEPS[side];
        rows[(2 + dy) as usize][(2 + dx) as usize] = if place < inputs { 'i' } else { 'o' };
        rows[(2 + 2 * dy) as usize][(2 + 2 * dx) as usize] = char::from(b'1' + place as u8);
    }
    rows.map(String::from_iter).join("\n")
}

/// One tile for each gate, with its ports on random sides.
fn gate_tiles(random: &mut Random) -> Vec<(&'static str, String)> {
    let tile = |kind: GateKind| {
        let (mut sides, [inputs, outputs]) = ([0, 1, 2, 3], kind.arity());
        random.shuffle(&mut sides);
        (kind.name(), picture(letter(kind), inputs, &sides[..inputs + outputs]))
    };
    GateKind::ALL.map(tile).to_vec()
}

fn wire_tile(input: usize, output: usize) -> (&'static str, String) {
    (if input % 2 == output % 2 { "wire" } else { "turn" }, picture('+', 1, &[input, output]))
}

fn plain_tiles() -> Vec<(&'static str, String)> {
    [vec![wire_tile(2, 0), wire_tile(2, 3)], gate_tiles(&mut Random::new(1, 0))].concat()
}

/// Gates mostly take wires that lie side by side, so most of these circuits are planar.
fn random_circuit(random: &mut Random, gates: usize) -> Circuit {
    let mut wiring = Wiring::default();
    let mut wires: Vec<usize> = Vec::new();
    for _ in 0..gates {
        let at = random.below(wires.len() + 1);
        let kind = GateKind::ALL[random.below(7)];
        match (kind.arity(), wires.len() - at) {
            ([2, _], 2..) => {
                let one = wires.remove(at);
                let other = if random.one_in(8) { random.below(wires.len()) } else { at };
                wires[other] = wiring.add::<1>(kind, [one, wires[other]])[0];
            }
            ([1, 2], 1..) => _ = wires.splice(at..=at, wiring.add::<2>(kind, [wires[at]])),
            ([1, 0], 2..) => _ = wiring.add::<0>(kind, [wires.remove(at)]),
            ([0, _], _) => wires.insert(at, wiring.add::<1>(kind, [])[0]),
            _ => {}
        }
    }
    let last = wires.get(wires.len() / 2).copied();
    let last = last.unwrap_or_else(|| wiring.add::<1>(GateKind::Variable, [])[0]);
    wiring.finish(last).unwrap()
}

/// Follows each wire from its vertex, in the direction of its tiles. Gives the goal's tiles of wire.
#[track_caller]
fn assert_is_the_circuit(layout: &Layout, circuit: &Circuit) -> usize {
    let cell = |name: &String| {
        let (x, y) = name.split_once(',').unwrap();
        [x, y].map(|coordinate| coordinate.parse::<i64>().unwrap())
    };
    let rows: Vec<&[u8]> = layout.cells.iter().map(|row| row.as_bytes()).collect();
    let sign = |[x, y]: [i64; 2]| {
        rows.get(y as usize).and_then(|row| row.get(x as usize)).map_or('#', |&sign| sign.into())
    };
    let beside = |[x, y]: [i64; 2], wanted: char| {
        let found = STEPS.into_iter().filter(|[dx, dy]| sign([x + dx, y + dy]) == wanted);
        let [[dx, dy]] = found.collect::<Vec<_>>()[..] else { panic!("{x},{y}: {layout:#?}") };
        [x + 2 * dx, y + 2 * dy]
    };
    let (mut owners, legend) = (HashMap::new(), &layout.legend);
    let tracks = legend.tracks.iter().map(|(wire, track)| (wire, &track[..track.len() - 1]));
    for (owner, names) in legend.gates.iter().map(|(gate, own)| (gate, &own[..])).chain(tracks) {
        names.iter().for_each(|name| assert_eq!(owners.insert(cell(name), owner), None));
    }
    let count = |wanted: fn(&char) -> bool| layout.cells.concat().chars().filter(wanted).count();
    assert_eq!(owners.len(), count(|&sign| sign != '#'));
    assert_eq!(count(char::is_ascii_uppercase), circuit.gates().len());
    let (mut tiles, mut run) = (circuit.gates().len(), 0);
    for wire in circuit.wires() {
        let [from, to] = [wire.from, wire.to].map(|gate| &circuit.gates()[gate]);
        let mut port = cell(&legend.wires[&wire.name]);
        let start = beside(port, 'o');
        assert_eq!((sign(start), owners[&start]), (letter(from.kind), &from.name));
        loop {
            let centre = beside(port, 'i');
            let is_track = sign(centre) == '+' && to.kind != GateKind::Goal;
            let owner = if is_track { &wire.name } else { &to.name };
            assert_eq!((sign(port), owners[&port], owners[&centre]), ('.', owner, owner));
            if sign(centre) != '+' {
                assert_eq!(sign(centre), letter(to.kind));
                break;
            }
            port = beside(centre, 'o');
            tiles += 1;
            run += usize::from(!is_track);
        }
        let track_end = legend.tracks.get(&wire.name).and_then(|track| track.last());
        assert!(track_end.is_none_or(|end| cell(end) == port));
    }
    assert_eq!(layout.tile_count, tiles);
    assert_eq!(count(|&sign| sign == '+'), tiles - circuit.gates().len());
    run
}

#[test]
fn a_layout_is_its_circuit_whichever_sides_the_ports_are_on() {
    let (mut planar, mut crossed) = (0, 0);
    for seed in 0..240 {
        let random = &mut Random::new(seed, 0);
        let circuit = random_circuit(random, [3, 10, 40, 120][seed as usize % 4]);
        let (rotate, mirror) = [(true, true), (true, false), (false, false)][seed as usize % 3];
        let ends = (0..16).map(|both| (both / 4, both % 4)).filter(|(one, other)| one != other);
        let ends =
            ends.filter(|&(input, output)| !rotate || input == 0 && (!mirror || output != 3));
        let wires = ends.map(|(input, output)| wire_tile(input, output));
        let texts: Vec<_> = wires.chain(gate_tiles(random)).collect();
        let apart = seed % 5 == 0;
        let tiles = Tiles::new(texts).rotate(rotate).mirror(mirror).apart(apart);
        if !circuit.is_planar() {
            assert!(tile(&circuit, &tiles).unwrap_err().to_string().contains("not planar"));
            crossed += 1;
            continue;
        }
        planar += 1;
        let (short, run) = (tile(&circuit, &tiles).unwrap(), random.below(80));
        let long = tile(&circuit, &tiles.run(run)).unwrap();
        assert!(!apart || short.legend.tracks.len() == circuit.wires().len() - 1);
        assert_eq!(long.tile_count, short.tile_count + run);
        assert_eq!(
            assert_is_the_circuit(&long, &circuit),
            assert_is_the_circuit(&short, &circuit) + run
        );
    }
    assert!(planar > 200 && crossed > 0, "{planar} {crossed}");
}

fn smallest_circuit() -> Circuit {
    let mut wiring = Wiring::default();
    let [x] = wiring.add(GateKind::Variable, []);
    wiring.finish(x).unwrap()
}

#[test]
fn a_tile_is_neither_rotated_nor_mirrored_unless_that_is_allowed() {
    let ends = (0..16).map(|both| (both / 4, both % 4)).filter(|(one, other)| one != other);
    let mut texts: Vec<_> = ends.map(|(input, output)| wire_tile(input, output)).collect();
    texts.push(("variable", "#####\n#xy##\n##Vo1\n#####\n#####".to_owned()));
    texts.push(("goal", "#####\n#uv##\n##Gi1\n#####\n#####".to_owned()));
    let fixed = tile(&smallest_circuit(), &Tiles::new(texts.clone())).unwrap();
    assert!(["xy", "uv"].iter().all(|text| fixed.cells.concat().contains(text)));
    assert_eq!(fixed.tile_count, 4);
    assert_eq!(tile(&smallest_circuit(), &Tiles::new(texts).mirror(true)).unwrap().tile_count, 2);
}

#[test]
fn a_long_run_is_folded_and_one_too_long_is_refused() {
    let tiles = Tiles::new(plain_tiles()).rotate(true).mirror(true).port('P');
    let layout = tile(&smallest_circuit(), &tiles.clone().run(900)).unwrap();
    assert!(layout.cells.len().max(layout.cells[0].len()) < 35 * 4);
    assert_eq!(layout.cells.concat().matches('P').count(), 901);
    let error = tile(&smallest_circuit(), &tiles.run(usize::MAX)).unwrap_err();
    assert_eq!(*error.kind(), ErrorKind::TooLarge);
}

#[test]
fn a_tile_that_does_not_fit_is_named() {
    let faults = [
        ("and", "#2###/##i##/1iAo3/#####/#####", "`and` has `#2###` on its top side, but"),
        ("end", "#####/1iE##/#####/#####/#####", "their ports do not line up"),
        ("end", "#####/#####/1iE#./#####/#####", "`end` has `##.##` on its right side"),
        ("end", "###/1E#/###", "`end` has 3 rows, but the tile `wire` has 5"),
        ("end", "#####/####/1iE##/#####/#####", "`end` is not square: it has 5 rows, and row 1"),
        ("end", "#####/#####/1i\t##/#####/#####", "`end` has `\\u{9}` in cell 2,2"),
        ("end", "", "`end` must have at least 3 rows"),
        ("end", "#####/#####/#1E##/#####/#####", "`end` must have port 1 on its rim"),
        ("end", "1####/#####/##E##/#####/#####", "and not in a corner"),
        ("or", "#####/#####/1iOo2/#####/#####", "ports 1, 2, 3 (2 in, then 1 out), but has 1, 2"),
        ("or", "#####/1####/2iOo3/#####/#####", "`or` has two ports on its left side"),
        ("wire", "##2##/##o##/1i+##/#####/#####", "`wire` must have its ports on opposite sides"),
        ("turn", "#####/#####/1i+o2/#####/#####", "`turn` must have its ports on sides that meet"),
        ("fanout", "", "fanout"),
    ];
    let error = |tiles: Tiles| tile(&smallest_circuit(), &tiles).unwrap_err().to_string();
    let free = |texts| Tiles::new(texts).rotate(true).mirror(true);
    let without =
        |name| plain_tiles().into_iter().filter(|tile| tile.0 != name).collect::<Vec<_>>();
    for (name, text, cause) in faults {
        let error = error(free([without(name), vec![(name, text.replace('/', "\n"))]].concat()));
        assert!(error.contains(cause), "{error}");
    }
    let off_centre = [("wire", "####\n1..2\n####\n####"), ("turn", "#2##\n1.##\n####\n####")];
    let others = [
        (free(without("turn")), "there is no tile `turn`"),
        (free(without("variable")), "no tile `variable`, which the gate `x1` needs"),
        (free(plain_tiles()).mirror(false), "add one, or allow `mirror`"),
        (free(plain_tiles()).port('#'), "a port is a cell in play"),
        (free([plain_tiles(), vec![wire_tile(2, 0)]].concat()), "`wire` (2 of 2) has its ports on"),
        (Tiles::new(off_centre).rotate(true), "once it is rotated or mirrored, has `##1#`"),
    ];
    for (tiles, cause) in others {
        let error = error(tiles);
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn indents_and_line_ends_change_nothing() {
    let typed = |text: &str| format!("\r\n\t{}  \r\n", text.replace('\n', " \r\n    "));
    let lay =
        |texts| tile(&smallest_circuit(), &Tiles::new(texts).rotate(true).mirror(true).run(9));
    let untidy = plain_tiles().iter().map(|(name, text)| (*name, typed(text))).collect();
    assert_eq!(lay(plain_tiles()).unwrap(), lay(untidy).unwrap());
}
