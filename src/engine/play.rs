//! Choosing a move: the book and the style.

use std::time::Duration;

use super::{Book, Control, Engine, Game, Level, Limits, Line, Player, Report, Style};

impl Engine {
    /// Chooses a move, with the engine's [style](Self::set_style), [book](Self::set_book) and
    /// [contempt](Self::set_contempt). The line chosen comes first, and every score is neutral.
    ///
    /// ```
    /// use octello::{Engine, Game, Limits};
    ///
    /// let mut game = Game::new("octi".parse()?);
    /// let report = Engine::default().play(&game, &Limits::nodes(5000));
    /// game.play(report.best_move().ok_or("the game is over")?)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play(&mut self, game: &Game, limits: &Limits) -> Report {
        self.play_with(game, limits, &Control::new(), |_| {})
    }

    /// [`Self::play`], with a control and progress as in [`Self::search`]. An answer from the book
    /// has no progress and no nodes.
    pub fn play_with(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        on_progress: impl FnMut(&Report),
    ) -> Report {
        self.book_answer(game, limits)
            .unwrap_or_else(|| self.searched_answer(game, limits, control, on_progress))
    }

    /// What [`Self::play`] answers where the book does not.
    pub(crate) fn searched_answer(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        on_progress: impl FnMut(&Report),
    ) -> Report {
        let mut player = self.player.clone();
        let report = player.choose(self, game, limits, control, on_progress);
        self.player = player;
        report
    }

    /// What [`Self::play`] answers from the book, which needs no weights.
    pub(crate) fn book_answer(&mut self, game: &Game, limits: &Limits) -> Option<Report> {
        Book::may_answer(limits)
            .then(|| self.book_move(game, limits, self.contempt.unwrap_or(0)))?
    }

    /// The book's answer, unless a search within these limits would be better founded.
    pub(crate) fn book_move(
        &mut self,
        game: &Game,
        limits: &Limits,
        contempt: i32,
    ) -> Option<Report> {
        let outranks = self.book.outranks(game, limits, &self.options);
        outranks.then(|| self.player.book_move(&self.book, game, contempt))?
    }

    /// The book's best line, unless a search within these limits would be better founded.
    pub(crate) fn book_line(&self, game: &Game, limits: &Limits) -> Option<Line> {
        let outranks = self.book.outranks(game, limits, &self.options);
        self.book.playable_lines(game).into_iter().next().filter(|_| outranks)
    }

    /// How [`Self::play`] chooses.
    pub fn style(&self) -> Style {
        self.player.style()
    }

    /// Sets the level, variety and seed of [`Self::play`]. A seed's choices begin again.
    pub fn set_style(&mut self, style: Style) {
        self.player = Player::new(style);
    }

    /// The book that [`Self::play`] answers from.
    pub fn book(&self) -> &Book {
        &self.book
    }

    /// Replaces the built-in books with another, or with [`Book::none`].
    pub fn set_book(&mut self, book: Book) {
        self.book = book;
    }
}

impl Player {
    /// [`Engine::play_with`] in this player's style, and without the book.
    pub fn choose(
        &mut self,
        engine: &mut Engine,
        game: &Game,
        limits: &Limits,
        control: &Control,
        on_progress: impl FnMut(&Report),
    ) -> Report {
        engine.press(game, &self.limits(game, limits), control, on_progress, |lines| {
            let chosen = self.pick(game, lines);
            lines[..=chosen].rotate_right(1);
        })
    }

    /// Answers from the book, with the chosen line alone. Outside the book and below full strength
    /// there is no answer. A drawn line counts as `contempt` hundredths worse than it is.
    pub fn book_move(&mut self, book: &Book, game: &Game, contempt: i32) -> Option<Report> {
        if self.style().level < Level::FULL {
            return None;
        }
        let line = self.pick_from_book(book.playable_lines(game), contempt)?;
        let (selective_depth, lines) = (line.depth, vec![line]);
        Some(Report { lines, selective_depth, nodes: 0, elapsed: Duration::ZERO, hash_full: 0 })
    }
}
