//! The two models, as they are published. Both are Apache-2.0, and they have one shape.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    #[default]
    English,
    Multilingual,
}

pub struct Published {
    /// Within the hub's repository.
    pub path: &'static str,
    pub bytes: usize,
    pub(crate) sha256: &'static str,
}

impl Kind {
    pub const ALL: [Self; 2] = [Self::English, Self::Multilingual];

    /// Its name on the hub.
    pub fn name(self) -> &'static str {
        match self {
            Self::English => "Xenova/all-MiniLM-L6-v2",
            Self::Multilingual => "ibm-granite/granite-embedding-107m-multilingual",
        }
    }

    /// The commit that holds these files, whatever its publisher changes later.
    pub fn commit(self) -> &'static str {
        match self {
            Self::English => "751bff37182d3f1213fa05d7196b954e230abad9",
            Self::Multilingual => "d6cffd338414d6a1c1f5decfad5fec62eebc90d5",
        }
    }

    /// The network, and then the vocabulary.
    pub fn published(self) -> [Published; 2] {
        match self {
            Self::English => [
                Published {
                    path: "onnx/model_quantized.onnx",
                    bytes: 22_972_370,
                    sha256: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
                },
                Published {
                    path: "vocab.txt",
                    bytes: 231_508,
                    sha256: "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3",
                },
            ],
            Self::Multilingual => [
                Published {
                    path: "model.safetensors",
                    bytes: 214_000_232,
                    sha256: "ae6f20cc5dc433041118c900b652d87532e1335dade78c37765f0b94d1161283",
                },
                Published {
                    path: "tokenizer.json",
                    bytes: 9_081_382,
                    sha256: "7fc9e475f2ac473f070052d92b0c46ec2b91d9cd672935feb6fd837a65d33f78",
                },
            ],
        }
    }

    pub fn download_bytes(self) -> usize {
        self.published().iter().map(|file| file.bytes).sum()
    }
}
