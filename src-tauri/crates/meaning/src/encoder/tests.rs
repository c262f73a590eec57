use super::weights::Writer;
use super::*;
use crate::tokens::MAX_TOKENS;
use crate::vector::{dot, unit};

type Table = Vec<Vec<f32>>;

/// Seeded numbers between `-size` and `size`.
fn random(seed: &mut u32, count: usize, size: f32) -> Vec<f32> {
    let mut next = || {
        *seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        size * ((*seed >> 8) as f32 / (1 << 23) as f32 - 1.0)
    };
    (0..count).map(|_| next()).collect()
}

fn sum_of_products(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn norm(states: &Table, changes: &Table) -> Table {
    let one = |(state, change): (&Vec<f32>, &Vec<f32>)| {
        let sum: Vec<f32> = state.iter().zip(change).map(|(a, b)| a + b).collect();
        let mean = sum.iter().sum::<f32>() / DIMENSIONS as f32;
        let centred: Vec<f32> = sum.iter().map(|x| x - mean).collect();
        let spread = (sum_of_products(&centred, &centred) / DIMENSIONS as f32).sqrt();
        centred.iter().map(|x| x / spread).collect()
    };
    states.iter().zip(changes).map(one).collect()
}

/// The textbook's forward pass, for layers that share four matrices and have no biases.
fn in_floats(words: &Table, [qkv, attended, widen, narrow]: &[Vec<f32>; 4]) -> Table {
    let times = |rows: &Table, matrix: &[f32]| -> Table {
        let one = |row: &Vec<f32>| {
            let outputs = matrix.chunks(row.len());
            outputs.map(|it| sum_of_products(it, row)).collect()
        };
        rows.iter().map(one).collect()
    };
    let mut states = norm(words, words);
    for _ in 0..LAYERS {
        let parts = times(&states, qkv);
        let head = |own: &[f32], from: usize| -> Vec<f32> {
            let score = |it: &Vec<f32>| sum_of_products(&own[from..from + 32], &it[384 + from..]);
            let shares = parts.iter().map(|it| (score(it) / 32_f32.sqrt()).exp());
            let shares: Vec<f32> = shares.collect();
            let values = |at: usize| Vec::from_iter(parts.iter().map(|it| it[768 + from + at]));
            let mean = |at| sum_of_products(&shares, &values(at)) / shares.iter().sum::<f32>();
            (0..32).map(mean).collect()
        };
        let heads = |own: &Vec<f32>| (0..12).flat_map(|at| head(own, 32 * at)).collect();
        states = norm(
            &states,
            &times(&parts.iter().map(heads).collect(), attended),
        );
        let mut inner = times(&states, widen);
        for x in inner.iter_mut().flatten() {
            *x *= 0.5 + 0.5 * (0.797_885 * (*x + 0.044_715 * x.powi(3))).tanh();
        }
        states = norm(&states, &times(&inner, narrow));
    }
    states
}

#[test]
fn each_instruction_set_agrees_with_the_pass_in_floats() {
    let seed = &mut 7;
    let outputs = [3 * DIMENSIONS, DIMENSIONS, INNER, DIMENSIONS];
    let matrices = [3, 1, 4, 4].map(|size| random(seed, size * DIMENSIONS * DIMENSIONS, 0.08));
    let no_norm = [[1.0; DIMENSIONS], [0.0; DIMENSIONS]].concat();
    let mut layer = Writer::default();
    for (at, matrix) in matrices.iter().enumerate() {
        layer.matrix(matrix, &vec![0.0; outputs[at]]);
        layer.floats(if at % 2 == 1 { &no_norm } else { &[] });
    }
    let mut file = Writer::default();
    file.floats(&[vec![0.0; MAX_TOKENS * DIMENSIONS], no_norm].concat());
    file.0.extend(layer.0.repeat(LAYERS));
    assert_eq!(file.0.len(), LAYERS_BYTES);
    let aligned: Vec<f32> = bytemuck::pod_collect_to_vec(&file.0);
    let weights = Weights::over(bytemuck::cast_slice(&aligned));

    // Between them, these use every size of tile, and more than one group of tokens.
    for tokens in [2, 5, 7, 35] {
        let words: Table = (0..tokens).map(|_| random(seed, DIMENSIONS, 1.0)).collect();
        let vector = |it: &Vec<f32>| Vector::try_from(&it[..]).unwrap();
        let expected = in_floats(&words, &matrices);
        for pass in passes() {
            for (pooling, count) in [(Pooling::Mean, tokens), (Pooling::First, 1)] {
                let mut states = words.iter().map(vector).collect();
                unsafe { pass(&weights, &mut states, pooling) };
                assert_eq!(states.len(), count);
                for (found, expected) in states.into_iter().zip(&expected) {
                    let cosine = dot(&unit(found).unwrap(), &unit(vector(expected)).unwrap());
                    assert!(cosine > 0.995, "{cosine} with {tokens} tokens");
                }
            }
        }
    }
}
