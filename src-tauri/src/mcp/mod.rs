//! The MCP server. Only this module knows the SDK's types.
//!
//! The store is opened for each call, so `initialize` never waits for it and a store that is
//! created or moved later is found without a restart.

mod calls;
mod catalog;
mod resources;
mod results;
mod shape;
mod stdio;

use std::borrow::Cow;
use std::path::PathBuf;

use memhtml_store::Store;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation,
    ListResourceTemplatesResult, ListToolsResult, PaginatedRequestParams, ProtocolVersion,
    ReadResourceRequestParams, ReadResourceResponse, ReadResourceResult, ResourceContents,
    ResourceTemplate, ServerCapabilities, ServerConfig, Tool, ToolAnnotations,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde_json::Value;

use catalog::{Effect, TOOLS};
pub use results::without_embeddings;
pub use stdio::serve_stdio;

const INSTRUCTIONS: &str = "memhtml is the user's long-term memory, shared by all their AI tools. \
Search it before relying on your own recollection of decisions, incidents, preferences or people. \
A hit is a lead: read it, and check that what it names still exists. Afterwards, reinforce what \
helped or misled. Save only lasting facts, one to a memory, and correct a memory rather than adding a rival.";

#[derive(Clone)]
pub struct Server {
    root: PathBuf,
}

impl Server {
    pub fn new(root: PathBuf) -> Self {
        Self { root }
    }

    /// The store blocks, so its work runs off the thread that reads requests.
    async fn with_store<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Store) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<Result<T, Refusal>, ErrorData> {
        let root = self.root.clone();
        let done = tokio::task::spawn_blocking(move || work(&Store::open(&root)?)).await;
        done.map_err(|panic| ErrorData::internal_error(format!("ERR_UNKNOWN: {panic}"), None))
    }
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        let capabilities = ServerCapabilities::builder()
            .enable_prompts()
            .enable_resources()
            .enable_tools();
        ServerConfig::new(capabilities.build())
            .with_server_info(Implementation::new("memhtml", env!("CARGO_PKG_VERSION")))
            .with_protocol_version(ProtocolVersion::LATEST_WITH_INITIALIZE)
            .with_instructions(INSTRUCTIONS)
    }

    /// The revisions with a handshake, which are those that the hosts were run on.
    fn supported_protocol_versions(&self) -> Cow<'static, [ProtocolVersion]> {
        ProtocolVersion::known_up_to(&ProtocolVersion::LATEST_WITH_INITIALIZE).into()
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(
            TOOLS.iter().map(describe).collect(),
        ))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let invalid = |message: String| ErrorData::invalid_params(message, None);
        let tool = TOOLS.iter().find(|tool| tool.name == request.name);
        let tool = tool.ok_or_else(|| invalid(format!("There is no tool {}.", request.name)))?;
        let arguments = Value::Object(request.arguments.unwrap_or_default());
        shape::check(tool.input, &arguments, "").map_err(invalid)?;
        let result = match self
            .with_store(move |store| (tool.run)(store, calls::Arguments(&arguments)))
            .await?
        {
            Ok(value) => CallToolResult::structured(shape::project(tool.output, &value)),
            Err(refusal) => CallToolResult::error(vec![ContentBlock::text(refusal.text)]),
        };
        Ok(result.into())
    }

    async fn list_resource_templates(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListResourceTemplatesResult, ErrorData> {
        let templates = resources::TEMPLATES.iter().map(|(uri, name, about)| {
            ResourceTemplate::new(*uri, *name)
                .with_description(*about)
                .with_mime_type("text/plain")
        });
        Ok(ListResourceTemplatesResult::with_all_items(
            templates.collect(),
        ))
    }

    async fn read_resource(
        &self,
        request: ReadResourceRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<ReadResourceResponse, ErrorData> {
        let uri = request.uri.clone();
        match self
            .with_store(move |store| resources::read(store, &uri))
            .await?
        {
            Ok(text) => {
                let contents =
                    ResourceContents::text(text, request.uri).with_mime_type("text/plain");
                Ok(ReadResourceResult::new(vec![contents]).into())
            }
            Err(Refusal { text }) if text.starts_with(resources::NOT_FOUND) => {
                Err(ErrorData::invalid_params(text, None))
            }
            Err(Refusal { text }) => Err(ErrorData::internal_error(text, None)),
        }
    }
}

fn describe(tool: &catalog::Tool) -> Tool {
    let hints = ToolAnnotations::new()
        .read_only(tool.effect == Effect::Reads)
        .destructive(tool.effect == Effect::Archives)
        .idempotent(matches!(tool.effect, Effect::Reads | Effect::AddsOnce))
        .open_world(false);
    Tool::new(
        tool.name,
        tool.about,
        shape::schema(tool.input, shape::Side::Input),
    )
    .with_raw_output_schema(shape::schema(tool.output, shape::Side::Output).into())
    .with_annotations(hints)
}

/// A failure that the model should read: `ERR_CODE: reason. Try: hint; hint`.
struct Refusal {
    text: String,
}

impl Refusal {
    fn new(code: &str, reason: &str) -> Self {
        Self {
            text: format!("{code}: {reason}"),
        }
    }
}

impl From<memhtml_store::Error> for Refusal {
    fn from(error: memhtml_store::Error) -> Self {
        let hints = match error.hints() {
            [] => String::new(),
            hints => format!(" Try: {}", hints.join("; ")),
        };
        Self::new(error.code(), &format!("{error}{hints}"))
    }
}
