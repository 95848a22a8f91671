//! A library of gadgets: one for each role.

use std::path::Path;
use std::sync::LazyLock;

use itertools::Itertools;

use super::definition::{Gadget, game_name};
use super::role::Role;
use super::stamp::Stampable;
use crate::diagram::graph::Point;
use crate::error::excerpt;
use crate::games::file::read_copies::{Admit, CopyOf, GadgetSource};
use crate::games::{Ruleset, Setup};
use crate::{Error, Result, files};

/// The shipped files that state their own game, ports and contract, as a user's file does.
const SHIPPED_FILES: &[&str] = &[
    include_str!("../../gadgets/arc-crossover.toml"),
    include_str!("../../gadgets/misere-arc.toml"),
    include_str!("../../gadgets/grid-tap.toml"),
    include_str!("../../gadgets/grid-crossover.toml"),
    include_str!("../../gadgets/square-tap.toml"),
    include_str!("../../gadgets/square-crossover.toml"),
];

static SHIPPED: LazyLock<Vec<(Gadget, &str)>> = LazyLock::new(|| {
    let built_in = Role::ALL.iter().map(|role| role.shipped_file);
    let read = |file: &'static str| (file.parse().expect("the shipped gadgets are valid"), file);
    built_in.chain(SHIPPED_FILES.iter().copied()).map(read).collect()
});

/// One gadget for each role. The default is the shipped ones.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gadgets {
    given: Vec<Gadget>,
}

impl Gadgets {
    /// Every shipped gadget.
    #[doc(hidden)]
    pub fn shipped() -> impl Iterator<Item = &'static Gadget> {
        SHIPPED.iter().map(|(gadget, _)| gadget)
    }

    /// The file of the shipped gadget of a role.
    #[doc(hidden)]
    pub fn shipped_file(role: &str) -> Result<&'static str> {
        Ok(Error::choose("role", role, SHIPPED.iter(), |(gadget, _)| gadget.role())?.1)
    }

    /// Adds a gadget, in the place of any other of its role.
    #[must_use]
    pub fn with(mut self, gadget: Gadget) -> Self {
        self.given.retain(|earlier| earlier.role != gadget.role);
        self.given.push(gadget);
        self
    }

    /// The shipped gadgets, with those in `paths` put in. Each must have a different role.
    #[doc(hidden)]
    pub fn read(paths: &[impl AsRef<Path>]) -> Result<Self> {
        Self::read_unless(paths, |_| None)
    }

    /// As [`read`](Self::read), for a reduction that has a place for `used_roles` alone.
    #[doc(hidden)]
    pub fn from_files(paths: &[impl AsRef<Path>], used_roles: &[&str]) -> Result<Self> {
        Self::read_unless(paths, |gadget| {
            let role = gadget.role();
            if !used_roles.contains(&role) {
                let used = if used_roles.is_empty() { "none" } else { &used_roles.join(", ") };
                return Some(format!(
                    "no selected reduction uses the role `{role}`; the roles in use are: {used}"
                ));
            }
            let shipped = Self::shipped().find(|shipped| shipped.role == role)?;
            let (game, ports) =
                (game_name(shipped.game(), shipped.is_misere()), shipped.listed(&shipped.ports));
            let fits = game_name(gadget.game(), gadget.is_misere()) == game
                && gadget.ports().eq(shipped.ports());
            (!fits).then(|| format!("the role `{role}` is for {game}, with the ports {ports}"))
        })
    }

    fn read_unless(
        paths: &[impl AsRef<Path>],
        fault: impl Fn(&Gadget) -> Option<String>,
    ) -> Result<Self> {
        paths.iter().try_fold(Self::default(), |gadgets, path| {
            files::read(path, |text| {
                let gadget: Gadget = text.parse()?;
                let role = gadget.role();
                let repeat = || format!("a second gadget for the role `{role}`");
                match fault(&gadget).or_else(|| gadgets.is_replaced(role).then(repeat)) {
                    Some(fault) => Err(Error::new(fault).at_line(gadget.role_line)),
                    None => Ok(gadgets.with(gadget)),
                }
            })
        })
    }

    /// The roles of the gadgets that were put in.
    #[doc(hidden)]
    pub fn roles(&self) -> Vec<String> {
        self.given.iter().map(|gadget| gadget.role.clone()).collect()
    }

    /// Whether a gadget of this role was put in.
    #[doc(hidden)]
    pub fn is_replaced(&self, role: &str) -> bool {
        self.given.iter().any(|gadget| gadget.role == role)
    }

    /// The gadget of a role: the one put in, or else the shipped one.
    #[doc(hidden)]
    pub fn find(&self, role: &str) -> Result<&Gadget> {
        let all = || self.given.iter().chain(SHIPPED.iter().map(|(gadget, _)| gadget));
        all().find(|gadget| gadget.role == role).ok_or_else(|| {
            Error::new(format!(
                "no gadget has the role `{}`: give its file with --gadget. The roles at hand are: {}",
                excerpt(role),
                all().map(Gadget::role).unique().join(", ")
            ))
        })
    }

    /// As [`find`](Self::find), for a role that is sure to be there.
    ///
    /// # Panics
    /// If no gadget has the role.
    pub fn get(&self, role: &str) -> &Gadget {
        self.find(role).expect("a shipped role")
    }
}

impl GadgetSource for Gadgets {
    fn ports(&self, role: &str, game: Ruleset) -> Result<Vec<&str>> {
        let gadget = self.find(role)?;
        gadget.refuse_misfit(&Setup::new(game).surface())?;
        Ok(gadget.ports().collect())
    }

    fn add_copy(&self, board: &mut Setup, copy: &CopyOf) -> Result<()> {
        let place = |[dx, dy]: Point| copy.at.map(|[x, y]| [x + dx, y + dy]);
        self.find(copy.role)?.stamp_at(board.surface(), copy.name, copy.ports, place);
        Ok(())
    }

    fn uncross(&self, board: &mut Setup, role: &str, edges: &[usize], admit: Admit) -> Result<()> {
        self.find(role)?.uncross_within(board, edges, admit).map(drop)
    }
}
