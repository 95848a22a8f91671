//! `reductio gadget repair` and `reductio gadget find`, which both print a gadget file.

use std::path::{Path, PathBuf};

use reductio::Result;
use reductio::diagram::Lattice;
use reductio::files::{Kind, Output};
use reductio::gadget::{Gadget, Gadgets};
use reductio::prove::{self, Bounds, Discovery, Options, Window};

use super::against::ReductionFlags;
use super::flags::{Flags, status_by_check, status_by_proof};
use crate::cli::{Status, output};

const REPAIR_EXAMPLES: &str = "\
Examples:
  reductio gadget repair broken.toml -o mended.toml
  reductio gadget repair mine.toml --exec 'python3 reduction.py' --batch";

#[derive(clap::Args)]
#[command(after_help = REPAIR_EXAMPLES)]
pub(crate) struct Repair {
    /// A gadget file
    file: PathBuf,
    /// The most edits to try
    #[arg(long, value_name = "N", default_value_t = 3)]
    max_edits: usize,
    #[command(flatten)]
    destination: OutputFlag,
    #[command(flatten)]
    flags: Flags,
    #[command(flatten)]
    reduction: ReductionFlags,
}

const FIND_EXAMPLES: &str = "\
Examples:
  reductio gadget find arc --max-vertices 5
  reductio gadget find wire --max-vertices 6 --require planar --require max-degree=3
  reductio gadget find wire --lattice king --window 5x5";

#[derive(clap::Args)]
// Here --max-vertices bounds the gadget, so the source's size goes by its other name alone.
#[command(after_help = FIND_EXAMPLES, mut_arg("max_vars", |arg| arg.visible_alias(None).alias(None)))]
#[command(mut_arg("min_vars", |arg| arg.visible_alias(None).alias(None)))]
pub(crate) struct Find {
    /// One of those in `reductio list`, or a .toml file that states a new role
    role: String,
    /// The most inner vertices; ports and goals do not count
    #[arg(long, value_name = "N", required_unless_present_any = ["window", "lattice"])]
    max_vertices: Option<usize>,
    /// Seek the gadget with the fewest cells on this lattice: square, hex or king. Goals are cells too
    #[arg(long, value_name = "NAME", requires = "window")]
    lattice: Option<Lattice>,
    /// The rectangle that holds those cells, such as 5x5, with the ports on its border; 64 cells at most
    #[arg(long, value_name = "WxH", requires = "lattice", conflicts_with_all = ["loops", "parallel"])]
    window: Option<String>,
    /// The most edges at each port [default: 1, or in a window any number]
    #[arg(long, value_name = "N")]
    port_edges: Option<usize>,
    /// The most goals, in a game that has them [default: any number]
    #[arg(long, value_name = "N")]
    max_goals: Option<usize>,
    /// The most sets, in a game that has them
    #[arg(long, value_name = "N", default_value_t = 3)]
    max_sets: usize,
    /// Allow a loop at each vertex
    #[arg(long)]
    loops: bool,
    /// Allow each edge twice
    #[arg(long)]
    parallel: bool,
    #[command(flatten)]
    destination: OutputFlag,
    #[command(flatten)]
    flags: Flags,
    #[command(flatten)]
    reduction: ReductionFlags,
}

#[derive(clap::Args)]
struct OutputFlag {
    /// Write the gadget to this file, if there is one; never over an input
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl OutputFlag {
    fn open(&self, input: Option<&Path>, flags: &Flags) -> Result<Option<Output>> {
        let inputs: Vec<&Path> = input.into_iter().chain(flags.gadget_files()).collect();
        self.output.as_ref().map(|path| Output::new(path, Kind::Gadget, &inputs)).transpose()
    }
}

/// A [`Discovery`] with either kind of verdict.
struct Printable {
    text: String,
    json: String,
    status: Status,
}

impl Printable {
    fn new<V: serde::Serialize + Copy>(discovery: Discovery<V>, status: fn(V) -> Status) -> Self {
        let (text, json) = (discovery.to_string(), discovery.to_json());
        Self { text, json, status: status(discovery.verdict) }
    }

    fn deliver(self, file: Option<Output>, flags: &Flags) -> Result<Status> {
        let file = file.filter(|_| matches!(self.status, Status::Done));
        if let Some(file) = &file {
            file.write(&self.text)?;
        }
        if flags.json {
            output::print(self.json)?;
        } else if file.is_none() {
            output::print(self.text)?;
        }
        Ok(self.status)
    }
}

impl Repair {
    pub(super) fn run(self) -> Result<Status> {
        let Self { file, max_edits, destination, flags, reduction } = &self;
        reduction.refuse_idle(false)?;
        let destination = destination.open(Some(file), flags)?;
        let finding = flags.on_file(file, "gadgets tried", |gadget, options| {
            if !reduction.is_given() {
                return Ok(Printable::new(
                    prove::repair(gadget, *max_edits, options)?,
                    status_by_proof,
                ));
            }
            reduction.with_harness(&flags.limits(), |harness| {
                let discovery = prove::repair_against(gadget, *max_edits, harness, options)?;
                Ok(Printable::new(discovery, status_by_check))
            })
        })?;
        finding.deliver(destination, flags)
    }
}

impl Find {
    pub(super) fn run(self) -> Result<Status> {
        const LABEL: &str = "graphs tried";
        let Self { role, flags, reduction, .. } = &self;
        reduction.refuse_idle(true)?;
        let file = (role == "-" || role.ends_with(".toml")).then(|| Path::new(role));
        let destination = self.destination.open(file, flags)?;
        let mut bounds = match self.lattice.zip(self.window.as_deref()) {
            Some((lattice, size)) => Bounds::in_window(Window::new(lattice, size)?),
            None => Bounds::new(0),
        };
        bounds.max_vertices = self.max_vertices.unwrap_or(bounds.max_vertices);
        bounds.port_edges = self.port_edges.unwrap_or(bounds.port_edges);
        bounds.max_goals = self.max_goals.unwrap_or(bounds.max_goals);
        bounds.max_sets = self.max_sets;
        (bounds.loops, bounds.parallel) = (self.loops, self.parallel);
        bounds.require.clone_from(&reduction.require);
        // With a reduction, the other claims are tested on its boards alone.
        bounds.require.retain(|claim| !reduction.is_given() || Bounds::can_require(claim));
        let find = |like: &Gadget, options: &Options| {
            if !reduction.is_given() {
                return Ok(Printable::new(prove::find(like, &bounds, options)?, status_by_proof));
            }
            reduction.with_harness(&flags.limits(), |harness| {
                let discovery = prove::find_against(like, &bounds, harness, options)?;
                Ok(Printable::new(discovery, status_by_check))
            })
        };
        let finding = match file {
            Some(file) => flags.on_file(file, LABEL, find)?,
            None => flags.on_gadget(&Gadgets::shipped_file(role)?.parse()?, LABEL, find)?,
        };
        finding.deliver(destination, flags)
    }
}
