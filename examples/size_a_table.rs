//! Uses the model as a library: `cargo run --example size_a_table --
//! 'rate=15k/s&row=400B&ttl=90d&hot=200/day'`.

use ringsize::Scenario;
use ringsize::base::working::Topic;
use ringsize::plan::plan_and_working;
use ringsize::plan::scenario::ScenarioError;

fn main() -> Result<(), ScenarioError> {
    let link = std::env::args().nth(1).unwrap_or_else(|| "preset=inbox".to_owned());
    let (plan, working) = plan_and_working(&Scenario::from_link(&link)?);
    println!("Buckets of {}, on {} nodes per DC", plan.partition.bucket, plan.nodes.per_dc);
    for step in working.steps(Topic::Nodes) {
        println!("  {}: {} = {}", step.id.label(), step.values, step.result);
    }
    Ok(())
}
