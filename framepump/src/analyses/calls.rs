//! Follows which routine has called which.

use crate::{
    formats::symbols::Symbols,
    machines::machine::{
        View,
        step::{Operation, Step},
    },
    units::{Address, Site},
};

/// The calls that have not returned, with the first at the front.
#[derive(Clone, Default)]
pub(crate) struct CallStack(Vec<Call>);

#[derive(Clone, Copy)]
struct Call {
    entry: Site,
    /// An interrupt has none, and nor has a test's jump or call.
    caller: Option<Site>,
    /// The call is over once the stack pointer is back here, whether or not by `rts`.
    stack_pointer: u8,
}

impl CallStack {
    pub(crate) fn follow(&mut self, step: &Step, view: View) {
        let is_over = |call: &mut Call| step.leaves_stack_above(call.stack_pointer.wrapping_sub(1));
        while self.0.pop_if(is_over).is_some() {}
        if step.operation == Operation::JSR {
            self.0.push(Call {
                entry: view.site(Address(step.operand)),
                caller: Some(step.site),
                stack_pointer: step.before.stack_pointer,
            });
        }
        if let Some(interrupt) = step.interrupt {
            self.0.push(Call {
                entry: interrupt.handler,
                caller: None,
                stack_pointer: step.after.stack_pointer,
            });
        }
    }

    /// A test has sent the CPU to `entry`, with the stack pointer there.
    pub(crate) fn enter(&mut self, entry: Site, stack_pointer: u8) {
        const RETURN_ADDRESS_SIZE: u8 = 2;
        let stack_pointer = stack_pointer.wrapping_add(RETURN_ADDRESS_SIZE);
        self.0
            .pop_if(|last| last.caller.is_none() && last.stack_pointer == stack_pointer);
        self.0.push(Call {
            entry,
            caller: None,
            stack_pointer,
        });
    }

    /// The routine that holds `site`, and then each caller, as far as an interrupt's handler.
    pub(crate) fn routines(&self, mut site: Site, symbols: &Symbols) -> Vec<String> {
        let mut names = Vec::new();
        for call in self.0.iter().rev() {
            names.push(routine_name(site, Some(call.entry), symbols));
            match call.caller {
                Some(caller) => site = caller,
                None => return names,
            }
        }
        names.push(routine_name(site, None, symbols));
        names
    }
}

/// The `.proc` around an instruction, or else the label at which its routine was entered, or else
/// the nearest label.
pub(crate) fn routine_name(site: Site, entry: Option<Site>, symbols: &Symbols) -> String {
    let labels = symbols.labels();
    let entered = entry
        .and_then(|entry| labels.at_site(entry))
        .filter(|nearest| nearest.distance == 0);
    let label = (labels.proc_at(site))
        .or(entered.map(|nearest| nearest.label))
        .or_else(|| labels.heading_at(entry.unwrap_or(site)));
    label.map_or_else(
        || entry.unwrap_or(site).address.to_string(),
        |label| label.name.clone(),
    )
}
