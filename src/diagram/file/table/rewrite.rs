//! Writing an edited graph into the table that it came from.

use csv::WriterBuilder;

use super::{Table, cells};
use crate::diagram::file::rewrite::{Edit, Patches, range_of};
use crate::{Error, Result};

impl Table<'_> {
    /// Rows keep their other cells. In a new one, those are empty.
    pub(in crate::diagram::file) fn rewrite(&self, edit: &Edit) -> Result<String> {
        let (mut patches, mut rows) = (Patches::default(), Vec::new());
        self.read(None, |written, row| rows.push((range_of(self.text, written), row.clone())))?;
        for (((range, row), &(from, to)), kept) in
            rows.into_iter().zip(&edit.old.edges).zip(&edit.kept)
        {
            match *kept {
                None => patches.put(range, ""),
                Some(edge) if edit.renamed(from).or(edit.renamed(to)).is_some() => {
                    patches.put(range, self.row(cells(&row), edit, edge)?);
                }
                Some(_) => {}
            }
        }
        let mut written = patches.apply(self.text, 0..self.text.len());
        if !written.ends_with('\n') {
            written.push('\n');
        }
        for &edge in &edit.added {
            written += &self.row(vec![""; self.heading.width()], edit, edge)?;
        }
        Ok(written)
    }

    fn row<'a>(
        &self,
        mut cells: Vec<&'a str>,
        edit: &Edit<'a>,
        (from, to): (usize, usize),
    ) -> Result<String> {
        for (column, vertex) in self.heading.ends.into_iter().zip([from, to]) {
            cells[column] = &edit.new.names[vertex];
        }
        let mut writer = WriterBuilder::new().delimiter(self.delimiter).from_writer(Vec::new());
        writer.write_record(cells).map_err(Error::new)?;
        String::from_utf8(writer.into_inner().map_err(Error::new)?).map_err(Error::new)
    }
}
