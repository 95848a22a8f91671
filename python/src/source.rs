//! A source whose instances Python decides: generated graphs, or a list of its own values.

use std::sync::Arc;

use pyo3::prelude::*;
use reductio::check::{AnySource, Enumeration, Request, Source};
use reductio::game::{AnyGame, Outcome};
use reductio::games::{Links, Pieces, RulesBoard, Ruleset};
use reductio::reduce::{AnyInstance, Claim, Instance, SourceKind};
use reductio::{Limits, Random, Result};

use crate::board::Playable;
use crate::host::Host;
use crate::job::Job;
use crate::{raised, without_place};

pub(crate) struct OwnSource {
    job: Arc<Job>,
    host: Arc<Host>,
    /// What reads and shrinks graphs. A user's own may have loops and parallel edges.
    graphs: Option<AnySource>,
    /// What generates graphs. Without it, the instances are all given.
    simple_graphs: Option<AnySource>,
}

impl OwnSource {
    /// `None` if the job's source is a shipped one.
    pub(crate) fn of(
        py: Python,
        job: &Arc<Job>,
        host: &Arc<Host>,
        request: &Request,
    ) -> PyResult<Option<Self>> {
        let decoder = job.decoder.bind(py);
        let shape: Option<(bool, usize)> = decoder.getattr("shape")?.extract()?;
        if shape.is_none() && !decoder.getattr("has_items")?.is_truthy()? {
            return Ok(None);
        }
        let graphs_with = |claim: Option<Claim>| {
            let Some((is_directed, tokens)) = shape else { return Ok(None) };
            let mut choice = request.source.clone();
            choice.kind = Some(SourceKind::Game(bare_graphs(is_directed, tokens)));
            choice.require.extend(claim);
            choice.for_own_reduction().map(Some).map_err(raised)
        };
        Ok(Some(Self {
            job: Arc::clone(job),
            host: Arc::clone(host),
            graphs: graphs_with(None)?,
            simple_graphs: graphs_with(Some(Claim::Simple))?,
        }))
    }

    fn ask<T>(&self, method: &'static str, instance: &AnyInstance) -> Result<T>
    where
        T: for<'a, 'py> FromPyObject<'a, 'py, Error = PyErr> + Send + 'static,
    {
        let (job, text) = (Arc::clone(&self.job), instance.store().to_text());
        self.host.call(move |py| job.decoder.bind(py).call_method1(method, (text,))?.extract())
    }
}

/// It only says what a board holds. Its rules are never played.
fn bare_graphs(is_directed: bool, tokens: usize) -> Ruleset {
    let (name, links) =
        if is_directed { ("digraph", Links::Arcs) } else { ("graph", Links::Edges) };
    let pieces = [Pieces::None, Pieces::Start, Pieces::Tokens][tokens];
    Ruleset::new(name, |_| Ok(RulesBoard::new())).with_links(links).with_pieces(pieces)
}

impl Source for OwnSource {
    type Instance = AnyInstance;

    fn enumerate(&self) -> Enumeration<AnyInstance> {
        self.simple_graphs
            .as_ref()
            .map_or_else(|| Enumeration::new(Vec::new(), ""), |graphs| graphs.enumerate())
    }

    fn generate(&self, random: &mut Random, growth: f64) -> Option<AnyInstance> {
        self.simple_graphs.as_ref()?.generate(random, growth)
    }

    fn shrink<'a>(
        &'a self,
        instance: &'a AnyInstance,
    ) -> Box<dyn Iterator<Item = AnyInstance> + 'a> {
        if let Some(graphs) = &self.graphs {
            return graphs.shrink(instance);
        }
        let steps: Vec<String> = self.ask("steps", instance).unwrap_or_else(|error| {
            self.host.exit_for(&error);
            Vec::new()
        });
        Box::new(steps.into_iter().filter_map(|text| AnyInstance::parse(&text).ok()))
    }

    fn decide(&self, instance: &AnyInstance, limits: &Limits) -> Result<Option<bool>> {
        let Some(game) = self.game(instance)? else { return self.ask("truth", instance).map(Some) };
        Ok(reductio::solve::solve(game, limits)?.map(|outcome| outcome == Outcome::First))
    }

    fn game(&self, instance: &AnyInstance) -> Result<Option<AnyGame>> {
        let (job, text) = (Arc::clone(&self.job), instance.store().to_text());
        let game: Option<Playable> =
            self.host.call(move |py| job.source_game.bind(py).call1((text,))?.extract())?;
        game.map(|game| Ok(game.start(&self.host, &[])?.into_parts().0)).transpose()
    }

    fn full_size(&self) -> Vec<(&'static str, usize)> {
        self.graphs.as_ref().map(|graphs| graphs.full_size()).unwrap_or_default()
    }

    fn parse(&self, text: &str) -> Result<AnyInstance> {
        match &self.graphs {
            Some(graphs) => graphs.parse(text).map_err(without_place),
            None => AnyInstance::parse(text),
        }
    }

    fn admit(&self, instance: AnyInstance) -> Result<AnyInstance> {
        match &self.graphs {
            Some(graphs) => graphs.admit(instance),
            None => Ok(instance),
        }
    }
}
