//! What holds for any plan of several tables.

use proptest::prelude::*;
use ringsize::base::units::{Rate, Seconds, exceeds};
use ringsize::base::working::Recorder;
use ringsize::plan::cost::Market;
use ringsize::plan::failure::upkeep::upkeep;
use ringsize::plan::scenario::{FieldId, Scenario, TableId, TableKey, Write, link};
use ringsize::plan::table::TablePlan;
use ringsize::plan::timeline::Timeline;
use ringsize::plan::{Given, TableCase, napkin, plan};
use ringsize::views::Analysis;

use crate::plans::*;
use crate::support::*;

fn analysed(cluster: &Texts, tables: &[Texts]) -> Analysis {
    analyse(&link::write(&draft_of(cluster, tables)))
}

/// Nodes, cost, transfer and the traffic between DCs.
fn totals(analysis: &Analysis) -> [f64; 4] {
    let cost = Market::of(&analysis.inputs.draft).quote(analysis.cluster(), &analysis.plan);
    let upkeep = upkeep(Given::new(analysis.cluster(), Recorder::OFF), &analysis.plan);
    [analysis.plan.nodes.total, cost.total.0, cost.transfer.0, upkeep.between_dcs.0]
}

/// Half of a table's rows and traffic. Each key is as busy as it was, and costs a query as much.
fn halved(table: &Texts, whole: &TablePlan) -> Texts {
    let today = |rate: Rate| rate.0 / whole.rates.growth / 2.0;
    let halves = [
        ("rate", format!("{:e}", today(whole.rates.average))),
        ("peak", format!("{:e}", today(whole.rates.peak))),
        ("holds", format!("{:e}", whole.rows_today / 2.0)),
        ("reads", whole.query.map_or(String::new(), |query| format!("{:e}", today(query.peak)))),
        (
            "deletes",
            whole.rates.deletes.map_or(String::new(), |deletes| format!("{:e}", today(deletes))),
        ),
    ];
    table.iter().cloned().chain(halves).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_order_of_tables_changes_no_answer(
        (cluster, tables) in applications(),
        turn in 1..5usize
    ) {
        let mut turned = tables.clone();
        turned.rotate_left(turn % tables.len());
        let (before, mut after) = (analysed(&cluster, &tables), analysed(&cluster, &turned));
        for (was, is) in totals(&before).into_iter().zip(totals(&after)) {
            assert_close(is, was);
        }
        after.plan.tables.rotate_right(turn % tables.len());
        prop_assert_eq!(after.plan.tables, before.plan.tables);
    }

    #[test]
    fn a_table_split_in_halves_needs_the_same_nodes((cluster, mut tables) in applications()) {
        // A key is capped at its table's peak, which a half could lower.
        tables[0].retain(|(name, _)| !["hot", "burst", "typical"].contains(name));
        tables[0].retain(|(name, _)| *name != "snapshot");
        let whole = analysed(&cluster, &tables);
        let half = halved(&tables.remove(0), &whole.plan.tables[0]);
        tables.extend([half.clone(), half]);
        let split = Scenario::read(&draft_of(&cluster, &tables));
        // Half of the slowest rate is out of bounds.
        prop_assume!(split.is_ok());
        assert_close(plan(&split.unwrap()).nodes.total, whole.plan.nodes.total);
    }

    #[test]
    fn another_table_never_lowers_nodes_cost_or_traffic(
        (cluster, mut tables) in applications(),
        another in any_table()
    ) {
        let before = totals(&analysed(&cluster, &tables));
        tables.push(another);
        for (was, is) in before.into_iter().zip(totals(&analysed(&cluster, &tables))) {
            prop_assert!(!exceeds(was, is), "{was} fell to {is}");
        }
    }

    #[test]
    fn shares_add_up_to_the_whole((cluster, tables) in applications()) {
        let analysis = analysed(&cluster, &tables);
        assert_close(analysis.case().tables().map(TableCase::share_of_disk).sum(), 1.0);
        let requests: Option<f64> =
            analysis.case().tables().map(TableCase::share_of_requests).sum();
        assert_close(requests.unwrap_or(1.0), 1.0);
    }

    #[test]
    fn planning_only_what_changed_is_planning_afresh(
        link in links(),
        other in links(),
        pick: prop::sample::Index
    ) {
        let (analysis, other) = (analyse(&link), analyse(&other).inputs);
        let can_move = |field: &FieldId| {
            let is_the_kind = matches!(field, FieldId::Table(_, TableKey::Kind));
            field.is_planned()
                && field.table().is_none_or(|id| id == TableId::FIRST)
                && !is_the_kind
        };
        let fields: Vec<FieldId> = other.draft.filled_fields().filter(can_move).collect();
        let field = *pick.get(&fields);
        let changed = analysis.inputs.scenario.with(field, other.typed(field).unwrap());
        prop_assert_eq!(
            format!("{:?}", analysis.case().replan(&changed)),
            format!("{:?}", plan(&changed))
        );
    }

    #[test]
    fn a_table_is_sized_for_the_most_that_it_holds(cluster in any_cluster(), table in any_table()) {
        let analysis = analysed(&cluster, &[table]);
        let (timeline, sized) =
            (Timeline::new(analysis.case()), analysis.plan.nodes.data_per_node.0);
        let table = analysis.open();
        // One that expires levels off after the horizon. Any other is sized at the horizon.
        let life = table.plan.compaction.expiry.filter(|_| table.plan.copies.is_none());
        let end =
            analysis.cluster().horizon() + life.map_or(Seconds(0.0), |life| life.time_on_disk);
        let held = (0..=20).map(|step| timeline.stored(end * (f64::from(step) / 20.0)).0);
        let most = held.fold(0.0, f64::max);
        prop_assert!(most <= sized * (1.0 + 1e-6), "{most} is over {sized}");
        // These are sized as if each of their parts were at its largest at once.
        let is_a_bound =
            [TableKey::Age, TableKey::Snapshot].iter().any(|key| table.table.is_typed(*key));
        if table.table.write() != Write::Lwt && !is_a_bound {
            assert_within(most, sized, 1e-6);
        }
    }

    #[test]
    fn the_bridge_only_climbs_and_ends_at_the_plan(link in links()) {
        let analysis = analyse(&link);
        let bridge = napkin::bridge(analysis.case()).map(|(_, nodes)| nodes);
        // Among a billion nodes, rounding up may differ by one.
        prop_assert!(bridge.is_sorted_by(|low, high| *low <= high * (1.0 + 1e-8)), "{bridge:?}");
        prop_assert_eq!(bridge.last(), Some(&analysis.plan.nodes.demand.count));
    }
}
