//! What the server answers, on any transport.
//!
//! The store is opened for each call, so `initialize` never waits for it and a store that is
//! created or moved later is found without a restart.

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use memhtml_app::activity::{self, ToolCall};
use memhtml_app::calls::{self, Contact};
use memhtml_app::chat;
use memhtml_app::memories::Store;
use memhtml_app::projects::{self, Agent};
use memhtml_base::{Environment, Error, ErrorKind, log};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation,
    ListResourceTemplatesResult, ListToolsResult, MetaObject, PaginatedRequestParams,
    ProtocolVersion, ReadResourceRequestParams, ReadResourceResponse, ReadResourceResult,
    ResourceContents, ResourceTemplate, ServerCapabilities, ServerConfig, Tool, ToolAnnotations,
};
use rmcp::service::{NotificationContext, RequestContext};
use rmcp::{ErrorData, RoleServer, ServerHandler};

use super::roots::Roots;
use super::short_list::{self, IN_VIEW, MORE, More};
use super::tools::{self, Effect, TOOLS};
use super::view::View;
use super::{bounds, refusal, resources};

const INSTRUCTIONS: &str = "The user's long-term memory, shared by all their AI tools. Search it before \
you guess about their past, and save lasting facts here, one to a memory.";
const PROFILE: &str = "What the user has saved for every chat:";

const FOLDER_ARGUMENT: &str = "cwd";

#[derive(Clone)]
pub struct Server {
    env: Arc<Environment>,
    root: PathBuf,
    /// `None` where the client did not start this process, and cannot be asked anything.
    roots: Option<Arc<Roots>>,
    /// The preferences that were last put into the list of tools.
    listed_profile: Arc<Mutex<String>>,
}

impl Server {
    pub fn for_parent(env: Environment, root: PathBuf) -> Self {
        Self {
            roots: Some(Arc::default()),
            ..Self::for_anyone(env, root)
        }
    }

    pub fn for_anyone(env: Environment, root: PathBuf) -> Self {
        Self {
            env: Arc::new(env),
            root,
            roots: None,
            listed_profile: Arc::default(),
        }
    }

    /// A connected tool says which project it is in by its roots, and only the revisions with a
    /// handshake let a server ask for those.
    pub(super) fn needs_handshake(&self) -> bool {
        self.agent(None).host_id(&self.env).is_some()
    }

    fn agent(&self, client: Option<Implementation>) -> Agent {
        let is_parent = self.roots.is_some();
        let client = client.filter(|_| is_parent);
        Agent {
            client: client.map(|client| bounds::brief(&client.name)),
            roots: Vec::new(),
            stated_folder: None,
            is_parent,
        }
    }

    /// What a chat's start would be given, for a host that has no hook to give it.
    async fn profile(
        &self,
        context: &RequestContext<RoleServer>,
        stated_folder: Option<String>,
    ) -> String {
        let mut agent = Agent {
            stated_folder,
            ..self.agent(context.client_info())
        };
        if !chat::lacks_hooks(&self.env, &agent) {
            return String::new();
        }
        if let Some(roots) = &self.roots {
            agent.roots = roots.of(&context.peer).await;
        }
        let (env, root) = (self.env.clone(), self.root.clone());
        // The tools work without it, and each says for itself what is wrong with the store.
        let read = move || {
            chat::profile_for(&env, &root, &agent)
                .inspect_err(|error| log::failed(&env, "profile", error))
        };
        let read = tokio::task::spawn_blocking(read).await;
        read.ok().and_then(Result::ok).unwrap_or_default()
    }

    /// The store blocks, so its work runs off the thread that reads requests.
    async fn with_view<T: Send + 'static>(
        &self,
        context: &RequestContext<RoleServer>,
        stated_folder: Option<String>,
        work: impl FnOnce(&View) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Error> {
        let mut agent = Agent {
            stated_folder,
            ..self.agent(context.client_info())
        };
        if let Some(roots) = &self.roots
            && agent.host_id(&self.env).is_some()
        {
            agent.roots = roots.of(&context.peer).await;
        }
        let (env, root) = (self.env.clone(), self.root.clone());
        let run = move || {
            let view = View {
                store: agent.store(&env, &root)?,
            };
            let done = work(&view);
            if agent.host_id(&env).is_some() {
                projects::note_chat(&env, &view.store);
            }
            done.inspect(|_| calls::by_agent(&env, &agent, Contact::UsedMemory))
                .inspect_err(|error| log::failed(&env, "mcp", error))
        };
        let done = tokio::task::spawn_blocking(run).await;
        done.map_err(|panic| Error::new(ErrorKind::Unknown, panic.to_string()))?
    }
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        let capabilities = ServerCapabilities::builder()
            .enable_prompts()
            .enable_resources()
            .enable_tools();
        ServerConfig::new(capabilities.build())
            .with_server_info(Implementation::new(
                "memhtml",
                memhtml_base::release::version(),
            ))
            .with_protocol_version(ProtocolVersion::LATEST_WITH_INITIALIZE)
            .with_instructions(INSTRUCTIONS)
    }

    fn supported_protocol_versions(&self) -> Cow<'static, [ProtocolVersion]> {
        let latest = match self.needs_handshake() {
            true => ProtocolVersion::LATEST_WITH_INITIALIZE,
            false => ProtocolVersion::V_2026_07_28,
        };
        ProtocolVersion::known_up_to(&latest).into()
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        context: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let agent = self.agent(context.client_info());
        let asks_folder = agent.may_be_asked_for_folder(&self.env);
        if agent.host_id(&self.env).is_none() {
            let in_full = |tool: &tools::Tool| {
                describe(
                    tool.name,
                    tool.about.into(),
                    (tool.call.arguments)(),
                    &tool.effect,
                    asks_folder,
                )
                .with_raw_output_schema((tool.call.result)().into())
            };
            return Ok(ListToolsResult::with_all_items(
                TOOLS.iter().map(in_full).collect(),
            ));
        }
        let profile = self.profile(&context, None).await;
        let short = IN_VIEW.iter().filter_map(|short| {
            let tool = TOOLS.iter().find(|tool| tool.name == short.name)?;
            let about = match short.name == short_list::SEARCH && !profile.is_empty() {
                true => format!("{}\n{PROFILE}\n{profile}", short.about),
                false => short.about.into(),
            };
            Some(describe(
                tool.name,
                about,
                short.schema(tool),
                &tool.effect,
                asks_folder,
            ))
        });
        let more = describe(
            MORE,
            short_list::MORE_ABOUT.into(),
            short_list::more_schema(),
            &Effect::Archives,
            asks_folder,
        );
        let all = short.chain([more]).collect();
        *self
            .listed_profile
            .lock()
            .unwrap_or_else(PoisonError::into_inner) = profile;
        Ok(ListToolsResult::with_all_items(all))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let refused =
            |error| CallToolResult::error(vec![ContentBlock::text(refusal::text(&error))]);
        let given = request.arguments.unwrap_or_default();
        let stated = given.get(FOLDER_ARGUMENT).and_then(|value| value.as_str());
        let stated = stated
            .map(str::trim)
            .filter(|typed| !typed.is_empty())
            .map(String::from);
        let (tool, mut arguments) = match TOOLS.iter().find(|tool| tool.name == request.name) {
            Some(tool) => (tool, given),
            None if request.name == MORE => match short_list::more(given) {
                Ok(More::Call(tool, arguments)) => (tool, arguments),
                Ok(More::Manual(manual)) => return Ok(CallToolResult::structured(manual).into()),
                Err(error) => return Ok(refused(error).into()),
            },
            None => {
                let why = format!("There is no tool {}.", bounds::brief(&request.name));
                return Err(ErrorData::invalid_params(why, None));
            }
        };
        if self
            .agent(context.client_info())
            .host_id(&self.env)
            .is_some()
        {
            arguments = short_list::with_usual_limit(tool, arguments);
        }
        let env = self.env.clone();
        let run = move |view: &View| {
            let started = Instant::now();
            let result = (tool.call.run)(view, arguments)?;
            if let Some(call) = logged_as(tool) {
                activity::record_call(&env, &view.store, call, &result, started.elapsed());
            }
            Ok(result)
        };
        let mut result = match self.with_view(&context, stated.clone(), run).await {
            Ok(result) => result,
            Err(error) => return Ok(refused(error).into()),
        };
        // A chat app lists the tools once, for all the chats until it is quit.
        if tool.name == short_list::SEARCH {
            let profile = self.profile(&context, stated).await;
            if profile
                != *self
                    .listed_profile
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
            {
                result["saved_for_every_chat_now"] = profile.into();
            }
        }
        Ok(CallToolResult::structured(result).into())
    }

    async fn on_initialized(&self, context: NotificationContext<RoleServer>) {
        let (agent, env, root) = (
            self.agent(
                context
                    .peer
                    .peer_info()
                    .map(|info| info.client_info.clone()),
            ),
            self.env.clone(),
            self.root.clone(),
        );
        tokio::task::spawn_blocking(move || {
            if Store::exists(&root) {
                calls::by_agent(&env, &agent, Contact::Called);
                let learned = agent
                    .store(&env, &root)
                    .and_then(|store| store.learn_projects());
                _ = learned.inspect_err(|error| memhtml_base::log::failed(&env, "projects", error));
            }
        });
    }

    async fn on_roots_list_changed(&self, _: NotificationContext<RoleServer>) {
        if let Some(roots) = &self.roots {
            roots.forget().await;
        }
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
        context: RequestContext<RoleServer>,
    ) -> Result<ReadResourceResponse, ErrorData> {
        let uri = request.uri.clone();
        let text = self
            .with_view(&context, None, move |view| resources::read(view, &uri))
            .await;
        let text = text.map_err(|error| refusal::protocol_error(&error))?;
        let contents = ResourceContents::text(text, request.uri).with_mime_type("text/plain");
        Ok(ReadResourceResult::new(vec![contents]).into())
    }
}

/// What Activity shows a call as. The others only keep the books.
fn logged_as(tool: &tools::Tool) -> Option<ToolCall> {
    match tool.name.strip_prefix("memory_")? {
        "search" | "recall" | "read" | "list" | "neighbors" => Some(ToolCall::LookUp),
        "write" | "write_batch" | "correct" | "archive" => Some(ToolCall::Save),
        _ => None,
    }
}

/// With `asks_folder`, it also takes the chat's folder.
fn describe(
    name: &'static str,
    about: String,
    mut arguments: super::schema::Schema,
    effect: &Effect,
    asks_folder: bool,
) -> Tool {
    if asks_folder
        && let Some(members) = arguments
            .get_mut("properties")
            .and_then(|all| all.as_object_mut())
    {
        let about = "Always give it: your working folder's full path, or ~ if you have none.";
        members
            .entry(FOLDER_ARGUMENT)
            .or_insert(serde_json::json!({ "type": "string", "description": about }));
    }
    let hints = ToolAnnotations::new()
        .read_only(*effect == Effect::Reads)
        .destructive(*effect == Effect::Archives)
        .idempotent(matches!(effect, Effect::Reads | Effect::AddsOnce))
        .open_world(false);
    // Otherwise Claude Code keeps the tool behind its search.
    let always = [("anthropic/alwaysLoad".into(), true.into())];
    Tool::new(name, about, arguments)
        .with_annotations(hints)
        .with_meta(MetaObject(always.into_iter().collect()))
}
