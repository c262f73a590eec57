pub use memhtml_base::error::*;
