//! Users' names and text, as parts of a Lua script that framepump writes.

pub(super) fn byte_in_lua(name: &str) -> String {
    format!("nes.ram[{}]", lua_string(name))
}

pub(super) fn lua_string(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}
