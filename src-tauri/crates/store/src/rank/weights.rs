//! Written by `tests/eval/fit.mjs`. Do not edit.

use super::evidence::Evidence;
use super::floor::{Rule, Rules};

pub const WORDS: Rules = Rules {
    uncued: Rule {
        evidence: Evidence {
            size: 0.047,
            name: 1.081,
            phrase: 1.666,
            ours: 1.009,
            bias: -2.631,
            share: 3.373,
            surprise: 0.411,
            rare: 1.152,
            leads: 1.249,
            heading: 0.316,
            ..Evidence::NONE
        },
        company: -4.40,
        rivalry: 0.5,
    },
    cued: Rule {
        evidence: Evidence {
            size: -0.240,
            name: 1.081,
            phrase: 1.666,
            ours: 1.009,
            bias: -1.730,
            share: 5.299,
            surprise: 0.196,
            rare: 0.427,
            ..Evidence::NONE
        },
        company: -2.00,
        rivalry: 0.4,
    },
};

pub const ENGLISH: Rules = Rules {
    uncued: Rule {
        evidence: Evidence {
            size: -0.490,
            subject: 6.247,
            personal: 1.290,
            bias: 4.893,
            closeness: 12.095,
            commonplace: -7.785,
            surprise: 0.380,
            share: 2.822,
            length: -2.557,
            ..Evidence::NONE
        },
        company: -0.80,
        rivalry: 0.33,
    },
    cued: Rule {
        evidence: Evidence {
            size: -0.469,
            subject: 6.247,
            personal: 1.290,
            bias: 0.940,
            blend: 7.993,
            closest: 5.275,
            commonplace: -11.402,
            surprise: 0.092,
            share: 4.534,
            length: -0.767,
            ..Evidence::NONE
        },
        company: -1.30,
        rivalry: 0.35,
    },
};

pub const MULTILINGUAL: Rules = Rules {
    uncued: Rule {
        evidence: Evidence {
            size: -0.420,
            subject: 4.679,
            personal: 0.875,
            bias: 2.881,
            closeness: 13.336,
            commonplace: -5.966,
            surprise: 0.338,
            share: 3.016,
            length: -1.222,
            ..Evidence::NONE
        },
        company: -0.80,
        rivalry: 0.33,
    },
    cued: Rule {
        evidence: Evidence {
            size: -0.471,
            subject: 4.679,
            personal: 0.875,
            bias: -0.530,
            blend: 10.015,
            closest: 6.005,
            commonplace: -6.280,
            surprise: 0.064,
            share: 5.343,
            length: -0.193,
            ..Evidence::NONE
        },
        company: -1.30,
        rivalry: 0.35,
    },
};
