"""What a column's name says about its purpose."""

from linclass.read.vocabulary import LABELS, name_words


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


OUTCOMES = _words(
    "result survived survival died death admit admitted accepted approved default defaulted churn "
    "churned exited attrition fraud spam pass passed success purchased bought clicked "
    "disease quality variety cultivar digit status decision play ok win won "
    "choice chosen vote event dead deceased mortality relapse recurrence readmission censored cens "
    "delta resp depvar answer fail failure converted cancelled canceled malignant 结果 结局"
)
# These describe a case, and are seldom what is to be predicted.
ATTRIBUTES = _words(
    "sex gender female male age race ethnicity ethnic marital married children education educ "
    "income year month day rank region country city residence size id 性别 年龄"
)
# So do these, but only as whole names: "treatment success" is an outcome.
PREDICTORS = _words("x feature smoker smoking treatment trt arm")
_IDENTIFIERS = _words("id uuid guid idx rowid rownames rownumber unnamed 编号 序号 学号")
_PEOPLE = _words("subject patient participant respondent student person customer passenger user")
_COUNTERS = _PEOPLE | _words(
    "index key serial no nr num number row obs observation case record sample item order"
)
_TIMES = _words("t age time day days week weeks month months year years hour hours")
_OCCASIONS = _TIMES | _words(
    "period visit wave session occasion quarter date yr trend 时间 年份 月份"
)
_MEASUREMENTS = _TIMES | _words(
    "x n dose score size length distance temperature temp weight height price level feature value"
)
_SUBJECTS = _PEOPLE | _words(
    "subj individual client child animal mouse rat household family cluster mrn proband "
    "患者 病人 受试者 客户 用户"
)
_NUMBERINGS = _words("no nr nbr num number code key")
_REGISTERS = _words("mrn ssn pid nhs isbn account acct invoice")
_PHONES = _words("phone telephone tel mobile fax 电话 手机 联系电话 联系方式")
_NUMBERING_ENDS = ("#", "号", "编码", "nummer", "番号")
_SORTS = _words(
    "region product category type brand model sku item state country city county district zip "
    "site department dept status level group treatment"
)
_COUNTS = _words(
    "freq frequency count counts n cnt cases number total anzahl häufigkeit effectif "
    "频数 人数 例数 计数"
)
_PERSONAL = _words(
    "name names surname forename firstname lastname fullname username initials email mail address "
    "employee pupil resident patient participant respondent student client customer person "
    "姓名 名字 邮箱 患者 病人"
)
_PERSONAL_PARTS = _words("first last full family given middle e home")
_REMARKS = _words("note notes remark remarks comment comments 备注")


def is_id_name(words: tuple[str, ...]) -> bool:
    joined = "".join(words)
    if joined in _IDENTIFIERS or (joined.endswith("id") and joined[:-2] in _COUNTERS):
        return True
    return bool(words) and (words[-1] in ("id", "uuid", "guid") or words[0] == "id")


def is_counter_name(words: tuple[str, ...]) -> bool:
    """Names such as "No." or "Case number", which mean an ID only over numbers that count up."""
    return bool(words) and words[-1] in _COUNTERS


def is_measurement_name(name: str) -> bool:
    return not _MEASUREMENTS.isdisjoint(name_words(name))


def is_occasion_name(name: str) -> bool:
    """Names such as "visit" and "Time": when a row was measured."""
    return not _OCCASIONS.isdisjoint(name_words(name))


def is_date_name(name: str) -> bool:
    return name.endswith("日期") or not {"date", "dob", "datum"}.isdisjoint(name_words(name))


def is_code_name(name: str) -> bool:
    """Names such as "Account number", "Order #" and "客户编号"."""
    words = name_words(name)
    last = words[-1] if words else ""
    is_numbering = last in _NUMBERINGS or name.casefold().endswith(_NUMBERING_ENDS)
    return is_numbering or last in _REGISTERS or last in _SUBJECTS or last in _PHONES


def is_subject_name(name: str) -> bool:
    """Names such as "patient", "Subject no." and "customer_name": whom a row is about."""
    words = name_words(name.removesuffix("编号").removesuffix("号"))
    if name[-1:].isdigit():
        return False
    rest = [word for word in words if word not in _NUMBERINGS and word not in ("id", "name")]
    return len(rest) == 1 and (rest[0] in _SUBJECTS or rest[0].removesuffix("id") in _SUBJECTS)


def is_personal_name(name: str) -> bool:
    """Names such as "Surname", "Pupil" and "E-mail", over words that say who a row is about."""
    words = set(name_words(name))
    return bool(words & _PERSONAL) and words <= _PERSONAL | _PERSONAL_PARTS


def may_be_a_size(name: str) -> bool:
    """Names that may number households, or say how large each is."""
    return name.casefold() in ("household", "family", "child", "person", "passenger", "cluster")


def is_group_name(name: str) -> bool:
    """An identifier of someone or something, as opposed to a row's number or a sort of thing."""
    words = name_words(name)
    if is_sort_name(name) or {"row", "rowid", "rownames", "rownumber", "unnamed", "idx"} & {*words}:
        return False
    is_numbered = name.endswith(("编号", "学号")) or not _REGISTERS.isdisjoint(words[:1])
    return is_subject_name(name) or "id" in words or (is_numbered and is_code_name(name))


def is_sort_name(name: str) -> bool:
    """Names of ordinary categories, such as region and product."""
    return any(word in _SORTS or word in LABELS for word in name_words(name))


def is_count_name(name: str) -> bool:
    words = name_words(name)
    return bool(words) and (words[0] in _COUNTS or words[-1] in _COUNTS)


def is_frequency_name(name: str) -> bool:
    """Names such as "Freq" and "Number of cases", which count nothing in particular."""
    return is_count_name(name) and _COUNTS.issuperset({*name_words(name)} - {"of"})


def is_remark_name(name: str) -> bool:
    return not _REMARKS.isdisjoint(name_words(name))
