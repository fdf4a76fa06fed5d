//! How many of a key's shards land on each node. Tokens are random, so shards collide.

/// Above this variance the binomial is too wide to add up, and as good as normal.
const WIDEST_SUMMED: f64 = 400.0;

/// The shards on a node are binomial: each has `rf` replicas among `nodes`.
pub struct Placement {
    nodes: f64,
    mean: f64,
    deviation: f64,
    /// Counts of shards, rising, each with the chance of at most that many.
    cumulative: Vec<(f64, f64)>,
}

impl Placement {
    /// Works out the distribution for one key's shards, in a DC of `nodes` nodes.
    pub fn new(shards: f64, rf: f64, nodes: f64) -> Self {
        let chance = (rf / nodes).min(1.0);
        let (mean, variance) = (shards * chance, shards * chance * (1.0 - chance));
        let deviation = variance.sqrt();
        let mut cumulative = Vec::new();
        if chance < 1.0 && variance <= WIDEST_SUMMED {
            let reach = 8.0 * deviation + 8.0;
            let first = (mean - reach).floor().max(0.0);
            let (mut weight, mut total) = (1.0, 0.0);
            for count in (0..=(2.0 * reach) as u32)
                .map(|step| first + f64::from(step))
                .take_while(|k| *k <= shards)
            {
                total += weight;
                cumulative.push((count, total));
                weight *= (shards - count) / (count + 1.0) * chance / (1.0 - chance);
            }
            cumulative.iter_mut().for_each(|(_, sum)| *sum /= total);
        }
        Self { nodes, mean, deviation, cumulative }
    }

    /// The shard replicas that each node would hold if they were spread evenly.
    pub fn even_share(&self) -> f64 {
        self.mean
    }

    /// The median number of shards on the node of this rank, where rank 0 is the busiest.
    pub fn shards_at(&self, rank: f64) -> f64 {
        // Benard's approximation to the median of an order statistic.
        let quantile = 1.0 - (rank + 0.7) / (self.nodes + 0.4);
        match self.cumulative.iter().find(|(_, at_most)| *at_most >= quantile) {
            Some((count, _)) => *count,
            // Tukey's approximation to the normal quantile.
            None => (self.mean
                + self.deviation * 4.91 * (quantile.powf(0.14) - (1.0 - quantile).powf(0.14)))
            .round(),
        }
    }
}
