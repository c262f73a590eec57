//! Tables of words. Each prompt builds several afresh, and the usual hasher would take a tenth of its time.

use foldhash::fast::RandomState;

pub type HashMap<K, V> = std::collections::HashMap<K, V, RandomState>;
pub type HashSet<T> = std::collections::HashSet<T, RandomState>;
