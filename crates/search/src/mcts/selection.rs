//! Chooses the edge to follow from a node.

use super::graph::{Edge, Graph, Node};
use super::value::{expected, is_proven};
use super::{Selection, Settings};

/// The chosen edge, and what is needed to recompute the node's value afterwards.
pub(super) struct Choice<'g> {
    pub(super) edge: Edge<'g>,
    /// The weighted sum of values of the node's own estimate and its other edges.
    pub(super) others_sum: f32,
    pub(super) others_visits: u32,
}

/// Within 0.06 of the logarithm: a float's bits are nearly linear in it. It is also the same on
/// every platform, which the system's logarithm need not be.
#[inline(always)]
fn rough_ln(number: f32) -> f32 {
    (number.to_bits() - 1f32.to_bits()) as f32 * (std::f32::consts::LN_2 / (1 << 23) as f32)
}

/// RAVE starts each move with this many samples of the node's own value.
const RAVE_HEAD_START: f32 = 4.0;

#[inline(always)]
pub(super) fn select<'g>(
    graph: &'g Graph,
    node: Node<'g>,
    settings: &Settings,
    skipped: &[u16],
) -> Option<Choice<'g>> {
    let (standing, exploration) = (node.standing(), settings.exploration);
    let visits = (standing.count - node.estimate().count.min(standing.count)).max(1) as f32;
    let fallback = settings.unvisited_value.unwrap_or(expected(standing.value));
    let uct_scale = if settings.selection == Selection::Uct {
        exploration * rough_ln(visits + 1.0).sqrt()
    } else {
        0.0
    };
    let puct_scale = exploration * visits.sqrt();
    match (settings.selection, settings.rave) {
        (Selection::Uct, None) => best(graph, node, skipped, |edge, value, count| {
            if count == 0.0 { 100.0 + edge.prior() } else { value + uct_scale / count.sqrt() }
        }),
        (Selection::Puct, None) => best(graph, node, skipped, |edge, value, count| {
            (if count == 0.0 { fallback } else { value })
                + puct_scale * edge.prior() / (1.0 + count)
        }),
        (selection, Some(equivalence)) => best(graph, node, skipped, |edge, value, count| {
            let rave = edge.rave();
            let samples = rave.count as f32 + RAVE_HEAD_START;
            let rave_sum = rave.value * rave.count as f32 + fallback * RAVE_HEAD_START;
            let own_weight = count + count * samples * (1.0 / equivalence);
            let bonus = match selection {
                Selection::Uct => uct_scale / (1.0 + count).sqrt(),
                Selection::Puct => puct_scale * edge.prior() / (1.0 + count),
            };
            (rave_sum + value * own_weight) / (samples + own_weight) + bonus
        }),
    }
}

#[inline(always)]
fn best<'g>(
    graph: &'g Graph,
    node: Node<'g>,
    skipped: &[u16],
    urgency: impl Fn(Edge, f32, f32) -> f32,
) -> Option<Choice<'g>> {
    let estimate = node.estimate();
    let (mut sum, mut visits) = (estimate.value * estimate.count as f32, estimate.count);
    let mut chosen = (f32::NEG_INFINITY, usize::MAX, 0.0, 0);
    for (place, edge) in node.edges().enumerate() {
        let (value, count) = (graph.value_of(edge), edge.tally().count);
        if !skipped.is_empty() && skipped.contains(&edge.code()) {
            continue;
        }
        let share = expected(value) * count as f32;
        (sum, visits) = (sum + share, visits.saturating_add(count));
        // A proven win outranks every estimate, and a proven loss none.
        let urgency = if is_proven(value) { value } else { urgency(edge, value, count as f32) };
        chosen = std::hint::select_unpredictable(
            urgency > chosen.0,
            (urgency, place, share, count),
            chosen,
        );
    }
    let (_, place, share, count) = chosen;
    Some(Choice { edge: node.edge(place)?, others_sum: sum - share, others_visits: visits - count })
}
