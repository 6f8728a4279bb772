"""A phone or a home router, on a second simulated radio. The guest has no other network."""

import json
import shlex

_WPA2 = "key_mgmt=WPA-PSK"
HIDDEN = f"{_WPA2}\nignore_broadcast_ssid=1"
MIXED_WITH_BROKEN_WPA3 = f'{_WPA2} SAE\nieee80211w=1\nsae_password="known to nobody"'
"""It offers WPA2 and WPA3, and WPA3 always fails, as it does with a Zero 2 W's radio."""

_ON_THE_PHONE = "ip netns exec phone"
_TAKE_THE_LEASE = '#!/bin/sh\n[ "$1" != bound ] || ip address add "$ip/$mask" dev "$interface"\n'
_BROWSER = """
import http.client, json, sys
host, method, path, key, body = sys.argv[1:]
page = http.client.HTTPConnection(host, 8080, timeout=300)
headers = {"Authorization": f"Bearer {key}"} if key else {}
if body.startswith('"/'):  # The name of a file to upload.
    body = open(json.loads(body), "rb").read()
    headers["Content-Type"] = "application/octet-stream"
page.request(method, path, body, headers)
reply = page.getresponse()
is_text = reply.headers.get_content_type() == "text/plain"
print(json.dumps([reply.status, reply.read().decode() if is_text else json.load(reply)]))
"""


class Phone:
    def __init__(self, unit):
        self._unit, self.key, self.host = unit, "", "10.42.0.1"
        unit.run("modprobe mac80211_hwsim radios=2 && ip netns add phone")
        # Radios start blocked, and the unit's network, which frees them, may not be up yet.
        unit.run("echo 0 | tee /sys/class/net/wlan1/phy80211/rfkill*/soft")
        unit.run('iw phy "$(cat /sys/class/net/wlan1/phy80211/name)" set netns name phone')
        unit.write("/run/browser.py", _BROWSER)
        unit.write("/run/lease", _TAKE_THE_LEASE)
        unit.run("chmod +x /run/lease")

    def hotspot(self):
        """What the display would show."""
        file = "/run/uno-madness-card/hotspot.json"
        self._until(f"test -f {file}", "the hotspot is up")
        return json.loads(self._unit.read(file))

    def join(self, name, password):
        self._radio(name, password, _WPA2)
        self._until("iw dev wlan0 station dump | grep -q 'authorized:.*yes'", "the phone is let in")
        self._unit.run(f"{_ON_THE_PHONE} busybox udhcpc -i wlan1 -nq -t 40 -s /run/lease")
        self._until(
            f"{_ON_THE_PHONE} busybox wget -qO /dev/null {self.host}:8080", "the page loads"
        )

    def be_a_router(self, name, password, kind):
        self._radio(name, password, f"mode=2\nfrequency=2412\n{kind}")
        self._unit.write("/run/dhcp.conf", "interface wlan1\nstart 192.0.2.9\nend 192.0.2.9\n")
        self._unit.run(f"{_ON_THE_PHONE} ip address add 192.0.2.1/24 dev wlan1")
        self._unit.run(f"{_ON_THE_PHONE} busybox udhcpd /run/dhcp.conf")
        self.host = "192.0.2.9"
        self._until(
            f"{_ON_THE_PHONE} busybox wget -qO /dev/null {self.host}:8080", "the page loads"
        )

    def switch_off(self):
        self._unit.run(f"kill $(ip netns pids phone); {_ON_THE_PHONE} ip address flush wlan1")
        self.host = "10.42.0.1"

    def pair(self):
        self.key = self.ask_with_a_press("POST", "/api/pair", {"name": "Phone"})["key"]

    def ask(self, method, path, body=None):
        return self._answer(self._unit.run(self._request(method, path, body)))

    def ask_with_a_press(self, method, path, body):
        self._unit.run(f"rm -f /run/reply; {self._request(method, path, body)} >/run/reply 2>&1 &")
        for _ in range(60):
            self._unit.sleep(3)
            if reply := self._unit.read("/run/reply"):
                return self._answer(reply)
            self._unit.press()
        raise AssertionError(f"No reply to {path}.")

    def _request(self, method, path, body):
        words = [self.host, method, path, self.key, "" if body is None else json.dumps(body)]
        return f"{_ON_THE_PHONE} python3 -S /run/browser.py {shlex.join(words)}"

    def _answer(self, text):
        status, reply = json.loads(text)
        assert status == 200, reply
        return reply

    def _radio(self, name, password, more):
        network = f'ssid={name.encode().hex()}\npsk="{password}"\nproto=RSN\npairwise=CCMP\n{more}'
        self._unit.write("/run/radio.conf", f"network={{\n{network}\n}}\n")
        supplicant = f"{_ON_THE_PHONE} wpa_supplicant -B -i wlan1 -c /run/radio.conf"
        self._unit.run(f"{supplicant} >/run/radio.log || ! cat /run/radio.log")

    def _until(self, command, what):
        status, *_ = self._unit.attempt(
            f"for _ in $(seq 150); do {command} && exit; sleep 2; done; exit 1"
        )
        assert status == 0, f"Gave up waiting until {what}:\n{self._unit.run('journalctl -n 60')}"
