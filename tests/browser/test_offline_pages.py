"""What every live page does without its server. The logic is in tests/typescript/web/offline.test.ts."""

from playwright.async_api import expect

from tests.browser.table import button, double_tap, row, shows_own_hp, take
from tests.browser.test_proxy import Tunnel

# Waits until the service worker has a page, its script and its styles.
KEPT_FILES = """async () => {
    const cache = await caches.open("hitpool-pages");
    while ((await cache.keys()).length < 3) await new Promise(requestAnimationFrame);
    return (await cache.keys()).map(({ url }) => new URL(url).pathname).sort();
}"""
EVERYTHING_STORED = "JSON.stringify([{ ...localStorage }, { ...sessionStorage }])"


async def test_a_reload_without_network_shows_the_last_view_until_the_seat_is_gone(
    table, wifi, open_page, audit
):
    amy = await table.seat("Amy", "Vex", max_hp=100)
    phone = await open_page(wifi.through(amy.link), "phone", service_workers="allow")
    await take(phone, 5)
    await shows_own_hp(phone, "95/100")
    assert await phone.evaluate(KEPT_FILES) == ["/assets/play.css", "/assets/play.js", "/play"]

    wifi.refuse()
    await phone.reload()
    await expect(phone.get_by_text("These numbers are from")).to_be_visible()
    await shows_own_hp(phone, "95/100")
    await expect(phone.locator(".live-page")).to_have_css("filter", "grayscale(1)")
    for amount in (7, 9):
        await take(phone, amount)
    waiting = phone.get_by_role("region", name="Waiting to be sent").get_by_role("listitem")
    await expect(waiting).to_have_text(["7 damage to Vex", "9 damage to Vex"])
    await audit(phone)
    await button(phone, "Undo the last action: 9 damage to Vex").tap()
    wifi.heal()
    await shows_own_hp(phone, "88/100")

    assert "Vex" in await phone.evaluate(EVERYTHING_STORED)
    (member,) = [id for id, each in table.gm.view["members"].items() if each["name"] == "Amy"]
    await table.do("remove_member", member=member)
    await expect(phone.get_by_text("This link no longer works")).to_be_visible()
    await phone.reload()
    await expect(phone.get_by_text("This device has no seat")).to_be_visible()
    assert "Vex" not in await phone.evaluate(EVERYTHING_STORED)


async def test_behind_a_path_prefix_the_network_comes_first_and_the_kept_page_second(
    server, table, open_page
):
    await table.hunter("Vex")
    async with Tunnel("/games/hitpool", tls=False) as tunnel:
        tunnel.target = server.url
        link = table.links["watch"].replace(server.url, tunnel.url)
        tv = await open_page(link, "tv", service_workers="allow")
        await expect(row(tv, "Party", "Vex")).to_be_visible()
        assert (await tv.evaluate(KEPT_FILES))[-1] == "/games/hitpool/watch"

        tunnel.own_answer = (200, "A newer page")
        await tv.reload()
        await expect(tv.get_by_text("A newer page")).to_be_visible()
        tunnel.own_answer = (502, "Bad gateway")
        await tv.reload()
        await expect(tv.get_by_text("These numbers are from")).to_be_visible()
        await expect(row(tv, "Party", "Vex")).to_be_visible()


async def test_a_double_tap_discards_one_held_hit_and_a_refused_one_goes_to_who_is_left(
    table, wifi, open_page, audit
):
    amy = await table.seat("Amy", "Vex", max_hp=100)
    gone, left = await table.fight({"name": "Ghoul", "count": 2, "max_hp": 30})
    phone = await open_page(wifi.through(amy.link), "phone", before=lambda page: page.clock.install())
    await shows_own_hp(phone, "100/100")
    wifi.refuse()
    await expect(phone.get_by_text("Reconnecting…")).to_be_visible()
    for amount in (5, 7):
        await take(phone, amount)
    await phone.clock.fast_forward(61_000)
    for name in ("Ghoul 1", "Ghoul 2"):
        await phone.get_by_role("region", name="Enemies").get_by_role("button", name=name).tap()
    await button(phone, "Hit 2 targets").tap()
    await phone.get_by_role("dialog").get_by_role("button", name="4", exact=True).tap()
    await button(phone, "Deal 4 damage").tap()
    await table.do("remove_creatures", creatures=[gone])
    wifi.heal()

    await expect(phone.get_by_text("Not sent: 5 damage to Vex")).to_be_visible()
    await double_tap(button(phone, "Discard"))
    await expect(phone.get_by_text("Not sent: 7 damage to Vex")).to_be_visible()
    await button(phone, "Send it now").tap()
    await shows_own_hp(phone, "93/100")
    await expect(phone.get_by_text("Not done: 4 damage to Ghoul 1, Ghoul 2")).to_be_visible()
    await phone.reload()
    await expect(phone.get_by_text("Not done: 4 damage to Ghoul 1, Ghoul 2")).to_be_visible()
    await audit(phone)
    await button(phone, "Send again to Ghoul 2").tap()
    await table.reaches(left, 26)
    await expect(phone.get_by_text("Not done")).to_have_count(0)


async def test_a_page_opened_just_after_an_announcement_shows_it_until_it_is_dismissed(table, open_page):
    amy = await table.seat("Amy", "Vex", max_hp=100)
    await table.do("announce", text="Pizza is here")
    phone = await open_page(amy.link, "phone", before=lambda page: page.clock.install())
    await expect(phone.locator(".announcement")).to_have_text("Pizza is here")
    await button(phone, "Dismiss the announcement").tap()
    await phone.reload()
    await shows_own_hp(phone, "100/100")
    await expect(phone.locator(".announcement")).to_have_count(0)

    await phone.clock.fast_forward(180_000)
    await table.do("announce", text="Long ago, by this phone's clock")
    await expect(phone.locator(".announcement")).to_be_visible()
    await phone.reload()
    await shows_own_hp(phone, "100/100")
    await expect(phone.locator(".announcement")).to_have_count(0)
