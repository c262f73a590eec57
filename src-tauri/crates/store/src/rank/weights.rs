//! Written by `tests/eval/fit.mjs`. Do not edit.

use super::evidence::Evidence;
use super::floor::{Rule, Rules};

pub const WORDS: Rules = Rules {
    uncued: Rule {
        evidence: Evidence {
            size: -0.129,
            name: 1.047,
            phrase: 1.489,
            ours: 0.856,
            bias: -1.612,
            share: 3.006,
            surprise: 0.415,
            rare: 1.175,
            leads: 1.180,
            heading: 0.315,
            ..Evidence::NONE
        },
        company: -2.50,
        rivalry: 0.2,
    },
    cued: Rule {
        evidence: Evidence {
            size: -0.208,
            name: 1.047,
            phrase: 1.489,
            ours: 0.856,
            bias: -1.532,
            share: 4.362,
            surprise: 0.224,
            rare: 0.442,
            ..Evidence::NONE
        },
        company: -2.00,
        rivalry: 0.4,
    },
};

pub const ENGLISH: Rules = Rules {
    uncued: Rule {
        evidence: Evidence {
            size: -0.422,
            subject: 4.926,
            personal: 0.839,
            bias: 2.266,
            closeness: 11.252,
            commonplace: -8.773,
            surprise: 0.315,
            share: 2.155,
            length: -0.903,
            ..Evidence::NONE
        },
        company: -0.60,
        rivalry: 0.35,
    },
    cued: Rule {
        evidence: Evidence {
            size: -0.371,
            subject: 4.926,
            personal: 0.839,
            bias: -0.285,
            blend: 6.954,
            closest: 4.708,
            commonplace: -8.004,
            surprise: 0.127,
            share: 3.589,
            length: -0.365,
            ..Evidence::NONE
        },
        company: -1.30,
        rivalry: 0.35,
    },
};

pub const MULTILINGUAL: Rules = Rules {
    uncued: Rule {
        evidence: Evidence {
            size: -0.373,
            subject: 4.121,
            personal: 0.683,
            bias: 1.961,
            closeness: 12.107,
            commonplace: -4.906,
            surprise: 0.347,
            share: 2.737,
            length: -0.917,
            ..Evidence::NONE
        },
        company: -0.60,
        rivalry: 0.35,
    },
    cued: Rule {
        evidence: Evidence {
            size: -0.367,
            subject: 4.121,
            personal: 0.683,
            bias: -2.067,
            blend: 8.616,
            closest: 5.437,
            commonplace: -3.986,
            surprise: 0.096,
            share: 4.590,
            length: 0.078,
            ..Evidence::NONE
        },
        company: -1.30,
        rivalry: 0.35,
    },
};
