//! A session with what the operating system adds: bots, threads to think on, and a file.

use std::io;
use std::ops::Deref;
use std::sync::{Arc, Mutex};

use super::bots::Bot;
use super::save_file::SaveFile;
use super::task::Task;
use crate::game::{Error, Game, Report};
use crate::players::{Agent, Choice, ComputerAgent, Seat};
use crate::rules::Player;
use crate::search::Limits;
use crate::session::{self, Retraced, Session};
use crate::support::sharing::locked;

/// Shared with the thread that thinks.
type SharedAgent = Arc<Mutex<dyn Agent>>;

/// It reads as its [`Session`]. Changes go through it, so that each is saved.
pub struct HostedSession {
    session: Session,
    /// `None` for a person.
    agents: Vec<Option<SharedAgent>>,
    save_file: Option<SaveFile>,
    warning: Option<String>,
}

impl Deref for HostedSession {
    type Target = Session;

    fn deref(&self) -> &Session {
        &self.session
    }
}

impl HostedSession {
    /// Starts the bots, so that one that cannot run is known before anybody has moved.
    pub fn new(session: Session, save_file: Option<SaveFile>) -> Result<Self, Error> {
        let agent = |seat: &Seat| -> Result<Option<SharedAgent>, Error> {
            Ok(match seat {
                Seat::Human => None,
                Seat::Computer(level, own) => {
                    Some(Arc::new(Mutex::new(ComputerAgent::new(*level, *own, session.seed()))))
                }
                Seat::Bot(protocol, command, own) => {
                    Some(Arc::new(Mutex::new(Bot::started(*protocol, command, *own)?)))
                }
            })
        };
        let agents = session.seats().iter().map(agent).collect::<Result<_, _>>()?;
        let mut hosted = Self { session, agents, save_file, warning: None };
        hosted.save();
        Ok(hosted)
    }

    pub fn has_bot(&self) -> bool {
        self.seats().iter().any(|seat| matches!(seat, Seat::Bot(..)))
    }

    /// The name is saved with the next move.
    pub fn rename(&mut self, player: Player, name: &str) {
        self.session.rename(player, name);
    }

    pub fn play(&mut self, name: &str) -> Result<Report, Error> {
        self.session.play(name).inspect(|_| self.changed())
    }

    pub fn undo(&mut self) -> Retraced {
        let retraced = self.session.undo();
        self.retraced(retraced);
        retraced
    }

    pub fn redo(&mut self) -> Result<Retraced, Error> {
        self.session.redo().inspect(|&retraced| self.retraced(retraced))
    }

    pub fn resign(&mut self) {
        self.session.resign();
        self.changed();
    }

    /// Resigns for the bot whose turn it is, and says so.
    pub fn forfeit(&mut self, reason: &str) -> String {
        let notice = format!("{} forfeits: {reason}", self.name(self.game().state().mover()));
        self.resign();
        notice
    }

    /// The move of the computer or bot whose turn it is.
    pub fn think(&self) -> Result<Choice, Error> {
        choose(self.agent(), self.game(), self.limits())
    }

    pub fn start_thinking(&self) -> io::Result<Task<Result<Choice, Error>>> {
        let (agent, game) = (self.agent(), self.game().clone());
        Task::start(self.limits().clone(), move |limits| choose(agent, &game, &limits))
    }

    fn agent(&self) -> Option<SharedAgent> {
        self.agents[self.game().player_to_move()?].clone()
    }

    pub fn start_hint(&self) -> io::Result<Task<Result<Option<String>, Error>>> {
        let (game, seed) = (self.game().clone(), self.seed());
        Task::start(self.limits().clone(), move |limits| session::hint(&game, limits, seed))
    }

    pub fn save_file(&self) -> Option<&SaveFile> {
        self.save_file.as_ref()
    }

    /// What went wrong with saving since this was last asked.
    pub fn take_warning(&mut self) -> Option<String> {
        self.warning.take()
    }

    fn retraced(&mut self, retraced: Retraced) {
        if retraced.is_change() {
            self.changed();
        }
    }

    /// Saves the game and, if it is over, shows the bots how it ended.
    fn changed(&mut self) {
        self.save();
        for (player, agent) in Player::enumerate(&self.agents) {
            // One that is still thinking is being stopped, and will hear no more.
            if self.game().outcome().is_some()
                && let Some(mut agent) = agent.as_ref().and_then(|agent| agent.try_lock().ok())
            {
                agent.finish(self.game(), player);
            }
        }
    }

    pub fn save(&mut self) {
        // A game that was only looked at leaves no file among the saves.
        let has_begun = self.game().moves_played() > 0;
        if let Some(file) = self.save_file.as_mut().filter(|file| has_begun || file.has_path()) {
            self.warning = file.save(self.session.record()).or(self.warning.take());
        }
    }
}

fn choose(agent: Option<SharedAgent>, game: &Game, limits: &Limits) -> Result<Choice, Error> {
    match agent {
        Some(agent) => locked(&agent).choose(game, limits),
        None => Ok(Choice::Forfeit("it is not a computer's turn".to_owned())),
    }
}
