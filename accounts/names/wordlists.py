"""Words that a name may not use. The lists are short and mostly English; staff rename what slips through."""


def _words(text: str) -> list[str]:
    return text.split()


# Rude wherever they stand, even inside another word.
RUDE_STEMS = _words("""
    fuck fvck phuck cunt nigger nigga faggot bitch whore asshole arsehole cocksuck blowjob handjob dildo jizz
    masturbat pedophil paedophil hitler siegheil wetback towelhead pornhub
    arschloch hurensohn gilipollas hijodeputa connard vaffanculo caralho
    пизд бляд ちんぽ チンポ おまんこ オマンコ セックス きちがい キチガイ 死ね 씨발 개새끼 傻逼 操你妈
""")
# Harmless words that hold a stem, or that capitals may split into a rude word.
INNOCENT = _words("""
    scunthorpe snigger niggard whitler peacock hancock hitchcock shuttlecock woodcock cocktail cockpit
    pussycat pussywillow uranus エセックス サセックス ミドルセックス
""")

# Rude only as a word, since honest words hold them: assassin, Yamashita, therapist, Essex, raccoon.
RUDE_WORDS = _words("""
    anal anus arse ass bastard bollock boob boobie chink clit cock coon cum cumshot douche fag fuk fck gook kike kkk
    milf nazi orgasm paki pedo penis piss porn porno pussy rape rapist retard retarded sex shit shite shitter shitting
    shitty slut slutty spic tits titties tranny twat vagina wank wanker
    cazzo merde mierda puta putain scheisse scheiße salope пидар пидор хуй сука まんこ マンコ ちんこ チンコ
""")
# Also people's names, so rude only alone or in a compound.
RUDE_OR_A_NAME = ["dick", "prick"]
# What compounds are made with.
RUDE_BEFORE = _words("big bull dip dumb eat fat holy horse huge jack kiss lick my neo suck ur your")
RUDE_AFTER = _words("bag eater face hat head hole licker lord lover master show star stain sucker wad wipe")

# Reserved as any word of a name, also when joined to each other or to padding: Admin_Official, siteadmin.
TITLES = _words("admin administrator moderator official staff superuser sysadmin twofold webmaster 管理者 管理人 運営")
TITLE_PADDING = _words("account bot game head help member real site support team the user")
# Reserved as the whole name, digits apart. Pages use some of them in place of a username.
RESERVED_ALONE = _words("anonymous deleted guest help me mod owner root security support system you")
