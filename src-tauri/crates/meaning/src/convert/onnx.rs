//! The English network: an ONNX graph whose matrices and embeddings are already bytes with scales.

use std::collections::HashMap;

use rten_onnx::onnx::{DataType, ModelProto, NodeProto, TensorProto};

use super::{Tensors, lacks};
use crate::error::{Error, Result};

/// Format 1 of the folder kept each matrix turned, and unsigned by adding this.
const TURNED_OFFSET: f32 = 64.0;

pub struct Graph {
    nodes: Vec<NodeProto>,
    tensors: HashMap<String, (TensorProto, Vec<u8>)>,
}

impl Graph {
    /// `external` is the file that the graph's large tensors were moved to, if they were.
    pub fn parse(bytes: &[u8], external: &[u8]) -> Result<Self> {
        let model = ModelProto::parse_buf(bytes).map_err(Error::runtime)?;
        let graph = model.graph.ok_or_else(|| lacks("a graph"))?;
        let with_bytes = |mut tensor: TensorProto| {
            let own = tensor.raw_data.take().map(|data| data.into_inner());
            let bytes = own.or_else(|| moved(&tensor, external)).unwrap_or_default();
            (tensor.name.take().unwrap_or_default(), (tensor, bytes))
        };
        Ok(Self {
            nodes: graph.node,
            tensors: graph.initializer.into_iter().map(with_bytes).collect(),
        })
    }

    fn tensor(&self, name: &str) -> Result<&(TensorProto, Vec<u8>)> {
        self.tensors.get(name).ok_or_else(|| lacks(name))
    }

    fn floats(&self, name: &str) -> Result<Vec<f32>> {
        let (tensor, bytes) = self.tensor(name)?;
        let raw = bytes.as_chunks().0.iter().map(|it| f32::from_le_bytes(*it));
        Ok(raw.chain(tensor.float_data.iter().copied()).collect())
    }

    fn embeddings(&self, name: &str) -> Result<Vec<f32>> {
        let scales = self.floats(&format!("{name}_scale"))?;
        let zeros = &self.tensor(&format!("{name}_zero_point"))?.0.int32_data;
        let (scale, zero) = scales
            .first()
            .zip(zeros.first())
            .ok_or_else(|| lacks(name))?;
        let bytes = self.tensor(&format!("{name}_quantized"))?.1.iter();
        Ok(Vec::from_iter(
            bytes.map(|it| scale * (i32::from(*it) - zero) as f32),
        ))
    }

    /// The export numbered its matrices, so only the node that uses one tells which it is.
    fn matrix(&self, name: &str) -> Result<Vec<f32>> {
        let path = name.replace('.', "/").replace("layer/", "layer.");
        let wanted = format!("/{}", path.replace("weight", "MatMul_quant"));
        let nodes = self.nodes.iter();
        let mut inputs = nodes
            .filter(|it| it.name.as_ref() == Some(&wanted))
            .flat_map(|it| &it.input);
        let found = inputs.find(|it| it.starts_with("onnx::") && it.ends_with("_quantized"));
        let found = found.ok_or_else(|| lacks(name))?;
        let scales = self.floats(&found.replace("_quantized", "_scale"))?;
        let (tensor, bytes) = self.tensor(found)?;
        let is_turned = tensor.data_type == Some(DataType::UINT8);
        let (outputs, inputs) = (scales.len(), bytes.len() / scales.len().max(1));
        let weight = |at: usize| match is_turned {
            true => f32::from(bytes[at]) - TURNED_OFFSET,
            false => f32::from(bytes[at % inputs * outputs + at / inputs].cast_signed()),
        };
        Ok(Vec::from_iter(
            (0..outputs * inputs).map(|at| scales[at / inputs] * weight(at)),
        ))
    }
}

impl Tensors for Graph {
    fn numbers(&self, name: &str) -> Result<Box<dyn Iterator<Item = f32> + '_>> {
        let numbers = match name {
            _ if self.tensors.contains_key(name) => self.floats(name),
            _ if name.starts_with("embeddings.") => self.embeddings(name),
            _ => self.matrix(name),
        };
        Ok(Box::new(numbers?.into_iter()))
    }
}

fn moved(tensor: &TensorProto, external: &[u8]) -> Option<Vec<u8>> {
    let number = |key: &str| {
        let mut entries = tensor.external_data.iter();
        let entry = entries.find(|it| it.key.as_deref() == Some(key))?;
        entry.value.as_ref()?.parse::<usize>().ok()
    };
    let from = external.get(number("offset")?..)?;
    Some(from.get(..number("length")?)?.to_vec())
}
