//! A model that was installed in format 1 is converted where it lies.
//!
//! No model is committed, so this writes that format again. The checksums are those of a real install.

use std::collections::HashMap;
use std::fs;

use memhtml_meaning::{Condition, Kind, ModelFolder, Source};
use rten_onnx::onnx::{
    AttributeProto, AttributeType, DataLocation, DataType, GraphProto, ModelProto, NodeProto,
    StringStringEntryProto, TensorProto,
};
use serde_json::json;

use crate::{Outcome, published};

/// The last file was derived from the others, and is not read again.
const FILES: [(&str, &str); 4] = [
    (
        "graph.onnx",
        "dd7e54186e2d42a3da33b116df315ea8ea3323cf85e05b4511aab17bf680a55d",
    ),
    (
        "weights.data",
        "a138932f57a034f6cd4e0de6a01a3c8f1ce9c886faab1927ec4fc08bf478a727",
    ),
    (
        "vocabulary.bin",
        "d6748823e94c37c49ca995f3b880b6164895cea9a7ebd86d452814e14436cdd7",
    ),
    (
        "commonplace.bin",
        "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855",
    ),
];

#[test]
#[ignore = "it needs the published model: run scripts/test-encoder"]
fn it_becomes_what_a_new_install_would_be() -> Outcome {
    let (source, old, new) = (
        published("model")?,
        tempfile::tempdir()?,
        tempfile::tempdir()?,
    );
    let (graph, weights) = split(&fs::read(source.join("onnx/model_quantized.onnx"))?)?;
    let vocabulary = table(&fs::read_to_string(source.join("vocab.txt"))?);
    for ((name, _), bytes) in FILES.iter().zip([graph, weights, vocabulary, Vec::new()]) {
        fs::write(old.path().join(name), bytes)?;
    }
    let files = FILES.map(|(_, sum)| json!({ "sha256": sum, "stamp": null, "intact": true }));
    let manifest = json!({ "format": 1, "files": files });
    fs::write(old.path().join("manifest.json"), manifest.to_string())?;

    let folder = ModelFolder::new(old.path().into());
    assert_eq!(folder.verify(), Condition::Ready(Kind::English));
    assert!(folder.load()?.is_some());
    assert_eq!(folder.verify(), Condition::Ready(Kind::English));
    ModelFolder::new(new.path().into()).install(&Source::in_folder(Kind::English, &source)?)?;
    for name in ["english.weights", "english.pieces", "english.commonplace"] {
        assert!(
            fs::read(old.path().join(name))? == fs::read(new.path().join(name))?,
            "{name}"
        );
    }
    assert_eq!(fs::read_dir(old.path())?.count(), 4);
    Ok(())
}

fn table(list: &str) -> Vec<u8> {
    let row = |(piece, id): (&str, u16)| {
        [
            piece.as_bytes(),
            &vec![0; 18 - piece.len()],
            &id.to_le_bytes(),
        ]
        .concat()
    };
    let mut rows = Vec::from_iter(list.lines().zip(0..).map(row));
    rows.sort_unstable();
    rows.concat()
}

/// The graph, and the large tensors that it refers to.
fn split(network: &[u8]) -> Outcome<(Vec<u8>, Vec<u8>)> {
    let (mut model, mut weights) = (ModelProto::parse_buf(network)?, Vec::new());
    let graph = model.graph.as_mut().ok_or("no graph")?;
    graph.value_info.clear();
    turn_matrices(graph).ok_or("an unexpected graph")?;
    for tensor in &mut graph.initializer {
        let Some(data) = tensor.raw_data.take_if(|it| it.get_mut().len() >= 1024) else {
            continue;
        };
        weights.resize(weights.len().next_multiple_of(64), 0);
        let place = [
            ("location", "weights.data".to_owned()),
            ("offset", weights.len().to_string()),
            ("length", data.borrow().len().to_string()),
        ];
        tensor.data_location = Some(DataLocation::EXTERNAL);
        tensor.external_data = Vec::from(place.map(|(key, value)| StringStringEntryProto {
            key: Some(key.into()),
            value: Some(value),
        }));
        weights.extend(data.into_inner());
    }
    Ok((model.write_buf()?, weights))
}

fn turn_matrices(graph: &mut GraphProto) -> Option<()> {
    const ZERO: &str = "swapped_zero_point";
    let named = |tensor: TensorProto| (tensor.name.clone().unwrap_or_default(), tensor);
    let mut tensors: HashMap<_, _> = graph.initializer.drain(..).map(named).collect();
    graph.initializer.push(bytes(ZERO, Vec::new(), vec![64]));
    for node in std::mem::take(&mut graph.node) {
        let ([x, weights, x_zero, weights_zero], [product], Some("MatMulInteger")) =
            (&node.input[..], &node.output[..], node.op_type.as_deref())
        else {
            graph.node.push(node);
            continue;
        };
        let matrix = tensors.remove(weights_zero).and(tensors.remove(weights))?;
        let (signed, width) = (matrix.raw_data?.into_inner(), matrix.dims[1] as usize);
        let by_column = (0..width).flat_map(|column| signed.iter().skip(column).step_by(width));
        let turned = by_column.map(|it| it.wrapping_add(64)).collect();
        graph
            .initializer
            .push(bytes(weights, vec![matrix.dims[1], matrix.dims[0]], turned));
        let [right, swapped] = ["right", "swapped"].map(|part| format!("{product}_{part}"));
        graph.node.extend([
            transpose(x, &right),
            NodeProto {
                input: vec![weights.clone(), right, ZERO.into(), x_zero.clone()],
                output: vec![swapped.clone()],
                ..node.clone()
            },
            transpose(&swapped, product),
        ]);
    }
    graph.initializer.extend(tensors.into_values());
    graph.initializer.sort_by(|a, b| a.name.cmp(&b.name));
    Some(())
}

fn bytes(name: &str, dims: Vec<i64>, data: Vec<u8>) -> TensorProto {
    TensorProto {
        name: Some(name.into()),
        dims,
        data_type: Some(DataType::UINT8),
        raw_data: Some(data.into()),
        ..TensorProto::default()
    }
}

fn transpose(from: &str, to: &str) -> NodeProto {
    NodeProto {
        op_type: Some("Transpose".into()),
        input: vec![from.into()],
        output: vec![to.into()],
        attribute: vec![AttributeProto {
            name: Some("perm".into()),
            ints: vec![0, 2, 1],
            r#type: Some(AttributeType::INTS),
            ..AttributeProto::default()
        }],
        ..NodeProto::default()
    }
}
