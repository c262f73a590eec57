pub use memhtml_base::disk::*;
