//! `sgs render`. Only the tests that make a PNG or read a font need one.

use serde_json::Value;

use crate::{Folder, SKILL};

const MANIFEST: &str = "name = \"mine\"\n[dependencies]\nstandard = {}\n";
const SQUARE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="9" height="9"/></svg>"#;

fn pack(source: &str) -> Folder {
    Folder::with(&[("mine/pack.toml", MANIFEST), ("mine/a.sgs", source)])
}

fn general(settings: &str) -> String {
    format!("general 文士 {{ kingdom 蜀  hp 3  male  skills 马术  {settings} }}\n")
}

impl Folder {
    fn text(&self, path: &str) -> String {
        String::from_utf8(self.read(path)).unwrap()
    }

    fn has(&self, path: &str) -> bool {
        self.0.path().join(path).exists()
    }

    fn render_with_font(&self, line: &str) -> Value {
        let output = self.run(&format!("render {line} --format json"));
        assert!(
            !output.out.contains("render::no_font"),
            "This test needs a Chinese font. On Debian or Ubuntu: sudo apt install fonts-wqy-microhei"
        );
        assert_eq!((output.status, output.err.as_str()), (0, ""), "{}", output.out);
        serde_json::from_str(&output.out).unwrap()
    }
}

fn column(list: &Value, field: &str) -> Vec<String> {
    list.as_array().unwrap().iter().map(|entry| entry[field].as_str().unwrap().replace('\\', "/")).collect()
}

/// Pixels across and down, and pixels per metre.
fn png_size(png: &[u8]) -> [u32; 3] {
    let after = |chunk: &[u8]| png.windows(4).position(|bytes| bytes == chunk).unwrap() + 4;
    [after(b"IHDR"), after(b"IHDR") + 4, after(b"pHYs")]
        .map(|at| u32::from_be_bytes(png[at..at + 4].try_into().unwrap()))
}

#[test]
fn cards_and_sheets_have_their_printed_size() {
    let folder = pack(SKILL);
    let report = folder.render_with_font("mine -o out");
    let expected = [
        "mine/generals/文士.svg",
        "mine/generals/文士.png",
        "mine/sheets/01.svg",
        "mine/sheets/01.png",
        "gallery.html",
    ];
    assert_eq!(column(&report["files"], "file"), expected.map(|path| format!("out/{path}")));
    assert_eq!(png_size(&folder.read("out/mine/generals/文士.png")), [744, 1039, 11811]);
    assert_eq!(png_size(&folder.read("out/mine/sheets/01.png")), [2480, 3508, 11811]);
    assert!(folder.text("out/mine/generals/文士.svg").contains(r#"width="63mm" height="88mm""#));
    assert!(folder.text("out/mine/sheets/01.svg").contains(r#"width="210mm" height="297mm""#));
}

#[test]
fn the_words_reach_the_pixels_and_the_same_card_gives_the_same_file() {
    let folder = pack("");
    let [first, again, other] = ["夜读", "夜读", "晨读"].map(|name| {
        folder.write("mine/a.sgs", SKILL.replace("夜读", name));
        folder.render_with_font("mine -o out --no-sheets");
        folder.read("out/mine/generals/文士.png")
    });
    assert!(first == again && first != other);
}

#[test]
fn a_general_shows_its_kingdoms_wounds_armour_and_credits() {
    let folder = pack("general 甲士 { kingdom 魏/吴  hp 3/5  armour 2  male  designer \"乙\"  artist \"丙\" }");
    folder.json("render mine -o out --no-png --no-sheets", 0);
    let card = folder.text("out/mine/generals/甲士.svg");
    assert_eq!(["hp", "lost", "armour"].map(|class| card.matches(&format!("class=\"{class}\"")).count()), [3, 2, 1]);
    assert!([">魏<", ">吴<", ">2<", ">设计：乙 · 画师：丙<"].iter().all(|words| card.contains(words)));
}

#[test]
fn a_card_shows_its_facts() {
    let folder = pack("kingdom 西凉\ngeneral 巨人 { kingdom 西凉  hp 120  male  skills 马术 }");
    folder.json("render -o out --no-png --no-sheets --only 刘备，青釭剑", 0);
    let lord = folder.text("out/standard/generals/刘备.svg");
    assert_eq!((lord.matches(r#"class="hp""#).count(), lord.matches(r#"class="lord""#).count()), (4, 1));
    for words in [">蜀<", ">乱世的枭雄<", ">SHU 001<", ">激将<", ">主公技<"] {
        assert!(lord.contains(words), "{words}");
    }
    let sword = folder.text("out/standard/cards/青釭剑-spade-6.svg");
    assert!([">6<", ">装备牌 · 武器<", ">2<"].iter().all(|words| sword.contains(words)));
    folder.json("render mine -o out --no-png", 0);
    let giant = folder.text("out/mine/generals/巨人.svg");
    assert!(giant.contains(">×120<") && giant.contains(">西凉<") && !giant.contains(r#"class="lord""#));
    assert_eq!(folder.refusal("render mine -o out --only 巨入", 2)["code"], "usage::unknown_name");
}

#[test]
fn sheets_have_every_copy_and_the_gallery_every_face() {
    let folder =
        pack(&format!("{SKILL}deck {{\n 杀 ♠7 ♠7 ♠7 ♠7 ♠7 ♠7 ♠7 ♠7\n 闪 ♦2 ♦2\n}}\ncard 盾 {{ equipment 防具 }}"));
    folder.json("render mine -o out --no-png", 0);
    let sheets = ["01", "02"].map(|number| folder.text(&format!("out/mine/sheets/{number}.svg")));
    assert_eq!(sheets.each_ref().map(|sheet| sheet.matches(r#"class="card""#).count()), [9, 2]);
    assert!(sheets[0].contains(r#"class="crop" d="M105 150v-50M105 2820v50M735 "#));
    assert_eq!(sheets[0].matches(r#"id="c0-card""#).count(), 1);

    let gallery = folder.text("out/gallery.html").replace("&#x2f;", "/");
    let links: Vec<&str> = gallery.split("href=\"").skip(1).filter_map(|rest| rest.split('"').next()).collect();
    let expected = ["sheets/01", "sheets/02", "generals/文士", "cards/杀-spade-7", "cards/闪-diamond-2", "cards/盾"];
    assert_eq!(links, expected.map(|stem| format!("mine/{stem}.svg")));
    assert!(links.iter().all(|link| folder.has(&format!("out/{link}"))));
    assert!(gallery.contains("杀 ♠7 ×8") && gallery.contains("夜读：结束阶段，你可以摸两张牌。"));
}

#[test]
fn markup_stays_text() {
    let source = SKILL.replace("male", "male  name \"<b>&\"  title \"]]></text>\"").replace("牌。", "牌。<script>");
    let folder = pack(&source);
    folder.render_with_font("mine -o out --no-sheets");
    let (card, gallery) = (folder.text("out/mine/generals/文士.svg"), folder.text("out/gallery.html"));
    assert!(card.contains(">&lt;b&gt;&amp;<") && card.contains(">]]&gt;&lt;/text&gt;<"));
    assert!(gallery.contains("&lt;script&gt;"));
    assert!([card, gallery].iter().all(|file| !file.contains("<script") && !file.contains("<b>")));
}

#[test]
fn file_names_suit_windows_and_differ_even_without_case() {
    let long = "长".repeat(60);
    let names = ["Bo", "bo", "CON", "☆甲", &long, &format!("{long}二")];
    let folder = pack(&names.map(|name| general("name \"同\"").replace("文士", name)).concat());
    let files = column(&folder.json("render mine -o out --no-png --no-sheets", 0)["files"], "file");
    let cut = "长".repeat(48);
    let expected = ["Bo", "bo-2", "CON_", "_甲", &cut, &format!("{cut}-2")];
    assert_eq!(files[..6], expected.map(|stem| format!("out/mine/generals/{stem}.svg")));
}

#[test]
fn words_that_cannot_be_shown_get_a_warning() {
    let folder = pack(&general(&format!("title \"\u{10FFFD}{}\"", "长".repeat(60))));
    let report = folder.render_with_font("mine -o out --no-png");
    assert_eq!(column(&report["diagnostics"], "code"), ["render::too_long", "render::missing_character"]);
    assert!(column(&report["diagnostics"], "message")[1].contains("U+10FFFD"));
    assert_eq!(folder.run("render mine -o strict --no-png --deny-warnings").status, 1);
    assert!(!folder.has("strict"));
}

#[test]
fn art_is_found_from_the_pack_or_the_lone_file_and_kept_only_as_pixels() {
    let scripted = SQUARE.replace("<rect", "<script>secret()</script><rect");
    let source = general(r#"art "图/a.svg""#);
    let folder = pack("");
    for (path, content) in [
        ("mine/deep/b.sgs", &source),
        ("mine/图/a.svg", &scripted),
        ("lone/b.sgs", &source),
        ("lone/图/a.svg", &scripted),
    ] {
        folder.write(path, content);
    }
    for (path, name) in [("mine", "mine"), ("lone/b.sgs", "local")] {
        folder.json(&format!("render {path} -o out --no-png"), 0);
        let card = folder.text(&format!("out/{name}/generals/文士.svg"));
        assert!(card.contains("href=\"data:image/png;base64,") && !card.contains("secret"));
    }
    folder.json("build mine -o mine.sgsb", 0);
    let report = folder.json("render mine.sgsb -o bundled --no-png", 0);
    assert_eq!(column(&report["diagnostics"], "code"), ["render::art_in_bundle"]);
}

#[test]
fn a_picture_that_cannot_be_used_is_pointed_at_and_nothing_is_written() {
    let folder = pack("");
    folder.write("other.svg", SQUARE);
    folder.write("mine/Face.png.svg", SQUARE);
    folder.write("mine/notes.png", "not a picture");
    folder.write("mine/half.svg", &SQUARE[..70]);
    folder.write("mine/half.png", b"\x89PNG\r\n\x1A\n\0\0\0\x0DIHDR\0\0\0\x09\0\0\0\x09\x08\x02\0\0\0");
    folder.write("mine/huge.png", b"\x89PNG\r\n\x1A\n\0\0\0\x0DIHDR\0\x01\0\0\0\x01\0\0\x08\x02\0\0\0");
    folder.write("mine/deep.svg", SQUARE.replace("<rect", &format!("{}<rect", "<g>".repeat(100_000))));
    folder.write("mine/linked.svg", SQUARE.replace("<rect", r#"<image href="../other.svg"/><rect"#));
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut cases = vec![
        ("face.png", "missing", "`Face.png.svg`"),
        ("../other.svg", "outside", "Copy the file"),
        ("C:/图/a.png", "outside", "Copy the file"),
        ("linked.svg", "external", "../other.svg"),
        ("notes.png", "unreadable", "not a PNG"),
        ("half.svg", "unreadable", "not a usable SVG"),
        ("deep.svg", "unreadable", "not a usable SVG"),
        ("half.png", "unreadable", "damaged"),
        ("huge.png", "unreadable", "megapixels"),
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../other.svg", folder.0.path().join("mine/link.svg")).unwrap();
        cases.push(("link.svg", "outside", "Copy the file"));
    }
    let with_art = |(index, (path, ..)): (usize, &(&str, &str, &str))| {
        general(&format!("art \"{path}\"")).replace("文士", &format!("文士{index}"))
    };
    folder.write("mine/a.sgs", cases.iter().enumerate().map(with_art).collect::<String>());
    let report = folder.json("render mine -o out --no-png", 1);
    assert_eq!(column(&report["diagnostics"], "code").len(), cases.len());
    for (index, (path, code, words)) in cases.into_iter().enumerate() {
        let found = &report["diagnostics"][index];
        assert!(found["code"] == format!("render::art_{code}") && found["line"] == index + 1, "{path}: {found}");
        assert!(found.to_string().contains(words), "{path}: {found}");
    }
    assert!(!folder.has("out"));
}

fn parts(card: &str, classes: &[&str]) -> Vec<usize> {
    classes.iter().map(|class| card.matches(&format!("class=\"{class}\"")).count()).collect()
}

#[test]
fn a_pack_for_pairs_has_the_hegemony_face_unless_it_says_otherwise() {
    let source = "general 甲 { kingdom 魏  hp 3  male  companions 乙 }\ngeneral 乙 { kingdom 魏  hp 9  male }";
    let folder = pack(source);
    let drawn = |name: &str| {
        folder.json("render mine -o out --no-png --no-sheets", 0);
        folder.text(&format!("out/mine/generals/{name}.svg"))
    };
    assert_eq!(parts(&drawn("甲"), &["hp", "fish", "companions"]), [3, 0, 0]);
    folder.write("mine/pack.toml", format!("{MANIFEST}hegemony = {{}}\n"));
    assert_eq!(parts(&drawn("甲"), &["hp", "fish", "companions"]), [3, 3, 1]);
    assert!([">甲<", ">×4.5<"].iter().all(|words| drawn("乙").contains(words)));
    folder.write("mine/pictures.toml", "[pack]\nhegemony = false\n[generals.\"乙\"]\nhegemony = true\n");
    assert_eq!(["甲", "乙"].map(|name| parts(&drawn(name), &["fish"])[0]), [0, 2]);
}

#[test]
fn the_nearest_frame_counts_and_a_figure_lies_over_it() {
    let others = "general 甲 { kingdom 魏  hp 3  male }\ngeneral 乙 { kingdom 吴  hp 3  male }";
    let folder = pack(&format!("{}{others}", general(r#"art "a.svg""#)));
    folder.write("mine/a.svg", SQUARE);
    let looks =
        "[pack]\nframe = 'a.svg'\nemblem = false\n[kingdoms.'魏']\nframe = ''\n[generals.'文士']\nfigure = 'a.svg'\n";
    folder.write("mine/pictures.toml", looks);
    folder.json("render mine -o out --no-png --no-sheets", 0);
    let cards = ["文士", "甲", "乙"].map(|name| folder.text(&format!("out/mine/generals/{name}.svg")));
    let counts = cards.each_ref().map(|card| parts(card, &["frame", "border", "figure", "emblem"]));
    assert_eq!(counts, [[1, 0, 1, 0], [0, 1, 0, 0], [1, 0, 0, 0]]);
    let order =
        ["art", "frame", "figure", "panel", "hp"].map(|class| cards[0].find(&format!("class=\"{class}\"")).unwrap());
    assert!(order.is_sorted());

    // Moved right off the card, it is not taken for a blank picture.
    folder.write("mine/pictures.toml", format!("{looks}x = 300\n"));
    folder.json("render mine -o out --no-png --no-sheets", 0);
    assert_ne!(folder.text("out/mine/generals/文士.svg"), cards[0]);
}

#[test]
fn a_mistake_in_the_looks_is_pointed_at_and_nothing_is_written() {
    let folder = pack(&general(""));
    folder.write("other.svg", SQUARE);
    for (line, code, words) in [
        ("zoon = 2", "looks_invalid", "`zoom`"),
        ("zoom = 150", "looks_invalid", "0.2 to 8"),
        ("x = nan", "looks_invalid", "-400 to 400"),
        ("hegemony = 'yes'", "looks_invalid", "`true`"),
        ("[generals.曹操]", "looks_invalid", "unquoted key"),
        ("frame = '../other.svg'", "art_outside", "Copy the file"),
        ("figure = 'none.png'", "art_missing", "none.png"),
        ("frame = 'a.sgs'", "art_unreadable", "not a PNG"),
    ] {
        folder.write("mine/pictures.toml", format!("\u{FEFF}[generals.\"文士\"]\r\n{line}\r\n"));
        let found = &folder.json("render mine -o out --no-png", 1)["diagnostics"][0];
        assert!(found["code"] == format!("render::{code}") && found["line"] == 2, "{line}: {found}");
        assert!(
            found.to_string().contains(words) && found["file"].as_str().unwrap().ends_with("pictures.toml"),
            "{found}"
        );
    }
    folder.write("mine/pictures.toml", "version = 2\nlater = true\n");
    assert_eq!(
        column(&folder.json("render mine -o out --no-png", 1)["diagnostics"], "code"),
        ["render::looks_version"]
    );
    assert!(!folder.has("out"));
    folder.json("check mine", 0);
}

#[test]
fn the_output_never_replaces_art_or_a_file() {
    let folder = pack(&general(r#"art "generals/文士.svg""#));
    folder.write("mine/generals/文士.svg", SQUARE);
    assert_eq!(folder.refusal("render mine -o . --no-png", 2)["code"], "usage::output");
    assert_eq!(folder.refusal("render mine -o mine/a.sgs --no-png", 2)["code"], "io::unwritable");
    assert_eq!(folder.text("mine/generals/文士.svg"), SQUARE);
}

#[test]
fn a_font_that_is_named_must_be_one() {
    let folder = pack(SKILL);
    assert_eq!(folder.refusal("render mine -o out --font none.ttf", 2)["code"], "io::not_found");
    assert_eq!(folder.refusal("render mine -o out --font mine/a.sgs", 2)["code"], "render::bad_font");
}

/// Only here can the system's fonts be hidden from one process.
#[cfg(target_os = "linux")]
#[test]
fn without_a_font_it_says_what_to_install_and_svg_still_works() {
    let folder = pack(SKILL);
    let root = folder.0.path();
    folder.write("fonts.conf", format!("<fontconfig><dir>{}</dir></fontconfig>", root.display()));
    let run = |flags: &[&str]| {
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_sgs"));
        command.current_dir(root).env("FONTCONFIG_FILE", root.join("fonts.conf"));
        command.args(["render", "mine", "-o", "out"]).args(flags).output().unwrap()
    };
    let refused = run(&[]);
    let message = String::from_utf8(refused.stderr).unwrap();
    assert!(refused.status.code() == Some(2) && message.contains("fonts-noto-cjk") && !folder.has("out"), "{message}");
    assert!(run(&["--no-png"]).status.success() && folder.text("out/mine/generals/文士.svg").contains(">夜读<"));
}
