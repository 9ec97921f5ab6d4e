"""The paints that pegs are drawn in, and the words and emoji that mean them."""

# ruff: noqa: RUF001

import re
import unicodedata
from functools import cache

from pegwise._model.text import folded

PAINTS = {
    "red": "#d92d3a", "blue": "#2563eb", "green": "#15803d", "yellow": "#facc15",
    "purple": "#9333ea", "orange": "#fb923c", "cyan": "#22d3ee", "pink": "#f9a8d4",
    "white": "#f4f4f5", "black": "#27272a", "brown": "#854d0e", "lime": "#a3e635",
    "navy": "#1e3a8a", "teal": "#0f766e", "maroon": "#881337", "silver": "#a1a1aa",
    "olive": "#65701a", "magenta": "#c026d3", "mint": "#a7f3d0", "peach": "#fed7aa",
    "indigo": "#4f46e5", "gold": "#ca9a04", "sky": "#bae6fd", "coral": "#fb7185",
    "lavender": "#c4b5fd", "slate": "#475569",
}  # fmt: skip

_WORDS = {
    "red": "🔴 🟥 ❤ rot rouge rojo rosso vermelho rood röd rød punainen czerwony červená piros "
    "roșu kırmızı merah đỏ красный червоний κόκκινο أحمر אדום लाल 红 紅 赤 빨강",
    "blue": "🔵 🟦 💙 blau bleu azul blu blauw blå sininen niebieski modrá kék albastru mavi biru "
    "синий синій μπλε أزرق כחול नीला 蓝 藍 青 파랑",
    "green": "🟢 🟩 💚 grün gruen vert verde groen grön grøn grønn vihreä zielony zelená zöld "
    "yeşil hijau зелёный зелений πράσινο أخضر ירוק हरा 绿 綠 緑 초록",
    "yellow": "🟡 🟨 💛 gelb jaune amarillo giallo amarelo geel gul keltainen żółty žlutá sárga "
    "galben sarı kuning vàng жёлтый жовтий κίτρινο أصفر צהוב पीला 黄 黃 노랑",
    "purple": "🟣 🟪 💜 violet lila lilla violett violeta morado viola roxo paars violetti "
    "fioletowy fialová mor ungu фиолетовый фіолетовий μωβ بنفسجي סגול बैंगनी 紫 보라",
    "orange": "🟠 🟧 🧡 naranja arancione laranja oranje oransje oranssi pomarańczowy oranžová "
    "turuncu оранжевый помаранчевий πορτοκαλί برتقالي כתום नारंगी 橙 オレンジ 주황",
    "white": "⚪ ⬜ 🤍 weiß blanc blanco bianco branco wit vit hvid hvit valkoinen biały bílá "
    "fehér alb beyaz putih trắng белый білий άσπρο λευκό أبيض לבן सफेद 白 하양",
    "black": "⚫ ⬛ 🖤 schwarz noir negro nero preto zwart svart sort musta czarny černá fekete "
    "negru siyah hitam đen чёрный чорний μαύρο أسود שחור काला 黑 黒 검정",
    "brown": "🟤 🟫 🤎 braun marron brun marrone marrom castanho bruin ruskea brązowy hnědá barna "
    "kahverengi коричневый коричневий καφέ بني חום भूरा 棕 茶 갈색",
    "pink": "🩷 rosa rose roze różowy růžová pembe розовый рожевий ροζ وردي ורוד गुलाबी 粉 粉红 "
    "ピンク 분홍",
    "silver": "🩶 grey gray grau gris grigio cinza grijs grå harmaa szary šedá gri серый сірий "
    "γκρι رمادي אפור 灰 회색",
    "cyan": "turquoise aqua türkis turquesa turchese бирюзовый",
    "magenta": "fuchsia fucsia",
    "sky": "🩵 light-blue hellblau bleu-clair celeste azzurro lichtblauw голубой 水",
    "navy": "dark-blue dunkelblau bleu-foncé donkerblauw",
    "lime": "light-green hellgrün vert-clair lichtgroen",
    "teal": "dark-green dunkelgrün vert-foncé donkergroen",
}


def paint_of(word: str) -> str | None:
    """As `#rrggbb`: the paint of a colour's name, of a coloured circle, or of `#rrggbb` itself."""
    return word.lower() if re.fullmatch("#[0-9a-fA-F]{6}", word) else _paints().get(_bare(word))


@cache
def _paints() -> dict[str, str]:
    others = {_bare(word): PAINTS[name] for name in _WORDS for word in _WORDS[name].split()}
    return PAINTS | others


def _bare(word: str) -> str:
    """Without case, accents and spaces, and without the word for `colour` that Chinese adds."""
    letters = unicodedata.normalize("NFD", folded(word))
    return re.sub(r"[\u0300-\u036f\s-]|色$", "", letters)
