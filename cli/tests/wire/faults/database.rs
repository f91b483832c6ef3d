//! A look inside a bot's store, of either kind.

use sqlx::{AnyConnection, AssertSqlSafe, Connection, Row, any::AnyRow};

use crate::bot::Bot;

pub struct Database(AnyConnection);

impl Database {
    pub async fn at(url: &str) -> Self {
        sqlx::any::install_default_drivers();
        Self(AnyConnection::connect(url).await.unwrap())
    }

    /// A bot's SQLite file. It is opened for reading only, so that a killed bot's log is left for the next.
    pub async fn of(bot: &Bot) -> Self {
        Self::at(&format!("sqlite://{}?mode=ro", bot.folder().join("teahouse.db").display())).await
    }

    pub async fn rows(&mut self, query: &str) -> Vec<AnyRow> {
        sqlx::query(AssertSqlSafe(query)).fetch_all(&mut self.0).await.unwrap()
    }

    /// The number of rows in a table, which a `WHERE` clause may follow.
    pub async fn count(&mut self, rows: &str) -> i64 {
        self.rows(&format!("SELECT COUNT(*) FROM {rows}")).await[0].get(0)
    }

    /// Waits until there are no such rows.
    pub async fn runs_out_of(&mut self, rows: &str) {
        let wait = async {
            while self.count(rows).await > 0 {
                tokio::time::sleep(super::BEAT).await;
            }
        };
        assert!(tokio::time::timeout(super::PATIENCE, wait).await.is_ok(), "there are still {rows}");
    }

    /// Waits until no chat is owed a board, a post or a deletion.
    pub async fn delivered(&mut self) {
        for owed in ["boards WHERE shown < wanted", "posts", "removals"] {
            self.runs_out_of(owed).await;
        }
    }

    pub async fn close(self) {
        self.0.close().await.unwrap();
    }
}
