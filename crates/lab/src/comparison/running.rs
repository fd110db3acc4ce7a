//! Handing a comparison its workload.

use std::any::Any;

use plyward_game::{Game, TwoPlayer};
use search::Limits;
use tt::{Layout, Payload, Policy, Ranked};

use super::Comparison;
use crate::apparatus::Tables;
use crate::experiment::Engine;
use crate::games::{GamesOf, Numbered, play_out};
use crate::shape::Geometry;
use crate::workload::{Answer, Workload};
use crate::{AnyTable, Findings, LabError, Shard, Sweep};

type Search<'a, G, T> = dyn Fn(&G, &T, Limits) -> Answer + Sync + 'a;

fn typed<G: 'static>(position: &dyn Any) -> &G {
    position.downcast_ref().expect("a search is given the comparison's own positions")
}

fn complete(sweep: &Sweep) -> Result<Findings, LabError> {
    let mut findings = sweep.findings();
    sweep.run(&mut findings, Shard::WHOLE, |_, _| Ok(())).map(|()| findings)
}

impl<R: Clone + Sync> Comparison<R> {
    /// Does every run.
    pub fn run<G: Game, W: Workload<G>>(
        &self,
        workload: &W,
        positions: &[G],
    ) -> Result<Findings, LabError>
    where
        R: Policy<W::Payload>,
    {
        complete(&self.prepare(workload, positions)?)
    }

    /// Does every run with an engine of your own, which needs none of Plyward's traits.
    ///
    /// `search` searches a position on one thread with the table that it is given, the same way
    /// each time that the table behaves the same. The laboratory counts the table's traffic and the
    /// time. `search` returns its nodes as a `u64`; or `()`, and then each probe counts as a node;
    /// or an [`Answer`], to have its move and value compared too.
    ///
    /// It cannot be told to give up, so it is not run without a table.
    ///
    /// ```
    /// use plyward_lab::{Comparison, EngineTable};
    /// use tt::{AtDepth, Cache};
    ///
    /// /// The routes from a point of a grid to its corner.
    /// fn routes(x: u32, y: u32, table: &impl Cache<AtDepth>) -> u64 {
    ///     let key = u64::from(x) << 32 | u64::from(y);
    ///     if x == 0 || y == 0 {
    ///         return 1;
    ///     } else if let Some(known) = table.probe(key) {
    ///         return known.bits;
    ///     }
    ///     let bits = routes(x - 1, y, table) + routes(x, y - 1, table);
    ///     table.store(key, AtDepth::new(x + y, bits));
    ///     bits
    /// }
    ///
    /// let search = |&side: &u32, table: &EngineTable| _ = routes(side, side, table);
    /// let findings = Comparison::builtin().salts(0..3).run_engine(&[6, 7, 8], search)?;
    /// println!("{findings}");
    /// assert!(findings.runs().all(|run| run.measures.hits > 0));
    /// # Ok::<(), plyward_lab::LabError>(())
    /// ```
    pub fn run_engine<T: Sync, P: Payload + Ranked, L: Layout, A: Into<Answer>>(
        &self,
        positions: &[T],
        search: impl Fn(&T, &AnyTable<P, R, L>) -> A + Sync,
    ) -> Result<Findings, LabError>
    where
        R: Policy<P>,
    {
        let apparatus = Box::new(Tables {
            policies: self.policies.clone(),
            search: Box::new(|number, table, _| {
                search(&positions[*typed::<usize>(number)], table).into()
            }),
        });
        let engine = Engine {
            apparatus,
            geometry: Geometry::of::<P, L>(),
            games: Box::new(Numbered((0..positions.len()).collect())),
            game_count: positions.len(),
            referee: None,
            heeds_limits: false,
        };
        complete(&self.plan.sweep("searched by your engine".into(), engine)?)
    }

    /// The experiment as a sweep that can be saved, resumed and sharded. This searches each
    /// position once on an unbounded table, unless the sizes are given and the baselines are off.
    pub fn prepare<'a, G: Game, W: Workload<G>>(
        &'a self,
        workload: &'a W,
        positions: &[G],
    ) -> Result<Sweep<'a>, LabError>
    where
        R: Policy<W::Payload>,
    {
        self.prepare_search(
            workload.describe(),
            positions,
            Box::new(|position, table: &AnyTable<_, R, W::Layout>, limits| {
                workload.run(position, table, limits)
            }),
        )
    }

    /// As [`prepare`](Self::prepare), with a closure for the workload and `work` to
    /// [describe](Workload::describe) it.
    ///
    /// ```
    /// use plyward_lab::workload::Answer;
    /// use plyward_lab::{AnyTable, Comparison, Shard};
    /// use plyward_tictactoe::TicTacToe;
    /// use search::{AlphaBeta, Limits, alphabeta::Entry};
    /// use tt::policy::Builtin;
    ///
    /// let search = |game: &TicTacToe, table: &AnyTable<Entry>, limits: Limits| {
    ///     let report = AlphaBeta::new(table).limits(limits.depth(5)).search(game);
    ///     Answer::new(Ok(report.score.into()), report.stats)
    /// };
    /// let comparison = Comparison::new(vec![("depth".into(), Builtin::Depth)], vec![1024]);
    /// let positions = [TicTacToe::default()];
    /// let sweep = comparison.prepare_search("searched".into(), &positions, Box::new(search))?;
    /// let mut findings = sweep.findings();
    /// sweep.run(&mut findings, Shard::WHOLE, |_, _| Ok(()))?;
    /// assert_eq!(findings.runs().count(), 5);
    /// # Ok::<(), plyward_lab::LabError>(())
    /// ```
    pub fn prepare_search<'a, G: Game, P: Payload + Ranked + 'a, L: Layout + 'a>(
        &self,
        work: String,
        positions: &[G],
        search: Box<Search<'a, G, AnyTable<P, R, L>>>,
    ) -> Result<Sweep<'a>, LabError>
    where
        R: Policy<P> + 'a,
    {
        self.plan.sweep(work, self.engine(positions, search))
    }

    /// As [`prepare_search`](Self::prepare_search), for a two-player game, which can also be
    /// judged by [strength](crate::Judge::Strength). The search must then [name its
    /// move](Answer::playing), and should be limited in [nodes](Self::nodes) rather than in depth.
    pub fn prepare_matches<'a, G: TwoPlayer, P: Payload + Ranked + 'a, L: Layout + 'a>(
        &self,
        work: String,
        positions: &[G],
        search: Box<Search<'a, G, AnyTable<P, R, L>>>,
    ) -> Result<Sweep<'a>, LabError>
    where
        R: Policy<P> + 'a,
    {
        let engine = self.engine(positions, search);
        self.plan.sweep(work, Engine { referee: Some(play_out::<G>), ..engine })
    }

    fn engine<'a, G: Game, P: Payload + Ranked + 'a, L: Layout + 'a>(
        &self,
        positions: &[G],
        search: Box<Search<'a, G, AnyTable<P, R, L>>>,
    ) -> Engine<'a>
    where
        R: Policy<P> + 'a,
    {
        let apparatus = Box::new(Tables {
            policies: self.policies.clone(),
            search: Box::new(move |position, table, limits| search(typed(position), table, limits)),
        });
        Engine {
            apparatus,
            geometry: Geometry::of::<P, L>(),
            games: Box::new(GamesOf::new(positions)),
            game_count: positions.len(),
            referee: None,
            heeds_limits: true,
        }
    }
}
