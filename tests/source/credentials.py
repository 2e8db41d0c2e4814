"""Files that hold made-up credentials. In each, «…» marks exactly what must be masked."""

# ruff: noqa: E501

import base64
import hashlib
import json
import re
import textwrap


def random_text(length, seed="a"):
    """Letters and digits that look generated."""
    return re.sub(r"\W", "", base64.b64encode(hashlib.shake_128(seed.encode()).digest(length * 2)).decode())[
        :length
    ]


def plain(marked):
    return re.sub("[«»]", "", marked)


def masked(marked):
    return re.sub("«(.*?)»", lambda secret: "*" * len(secret[1]), marked)


def lines_of(text, indent=""):
    return "".join(f"{indent}«{line}»\n" for line in textwrap.wrap(text, 64))


WORD = "«marmalade»"
PASS = "«Tr0ub4dor-x9»"
RAND = f"«{random_text(32)}»"
HEADER = "-----BEGIN RSA " + "PRIVATE KEY-----"
FOOTER = HEADER.replace("BEGIN", "END")
KEY = f"{HEADER}\n{lines_of(random_text(139) + '=')}{FOOTER}\n"
WRAPPED_KEY = base64.b64encode(plain(KEY).encode()).decode()
TOKENS = [
    *(f"«{start}_{random_text(36)}»" for start in ("ghp", "github_pat", "npm", "hf", "sk_live", "whsec")),
    *(f"«{start}-{random_text(40)}»" for start in ("glpat", "sk", "sk-ant-api03", "sk-proj", "xoxb-12345")),
    f"«AKIA{random_text(16).upper()}»",
    f"«AIza{random_text(35)}»",
    f"«SG.{random_text(22)}.{random_text(43)}»",
    f"«eyJ{random_text(20)}.eyJ{random_text(40)}.{random_text(43)}»",
    f"«AGE-SECRET-KEY-1{random_text(58).upper()}»",
]

CREDENTIALS = {
    "config/database.yml": f"production:\n  adapter: postgresql\n  password: {WORD} # rotated\n  pool: 5\n",
    "config/mail.yaml": f"smtp:\n  pass: «correct horse battery»\n  # password: {WORD}\n  user: ann\n",
    "anchors.yml": f"password: &db {WORD}\nother:\n  password: *db\napi_key: >-\n  {RAND}\nnext: 1\n",
    "flow.yml": f"db: {{user: ann, password: {WORD}, port: 5432}}\nadmin_password: «48291733»\n",
    ".mcp.json": f'{{"env": {{"SERVICE_TOKEN": "{RAND}", "MODE": "fast"}}, "args": ["--api-key", "{RAND}"]}}\n',
    ".cursor/mcp.json": f'{{"headers": {{"Authorization": "«Bearer {plain(RAND)}»", "X-Api-Key": "{RAND}"}}}}\n',
    "appsettings.json": f'{{"Main": "Server=db;User Id=sa;Password={WORD};", "Jwt": {{"Key": "{RAND}"}}}}\n',
    "escaped.json": '{"clientSecret": "«a\\"b c»", "é": "ü", "password": "«pässwörd»"}\n',
    "postman.json": f'{{"values": [{{\n  "key": "apiKey",\n  "value": "{WORD}"\n}}]}}\n',
    "service-account.json": json.dumps({"type": "service", "private_key": KEY}, ensure_ascii=False),
    "jwks.json": f'{{"kty": "EC", "x": "{plain(RAND)}", "d": "{RAND}"}}\n',
    "config.toml": f'[db]\nhost = "db"\npassword = "{WORD}"\ntoken = \'{RAND}\'\n',
    "app.ini": f"[database]\nPASSWD = {WORD}\nNAME = shop\n[security]\nSECRET_KEY={PASS}\n",
    "application.properties": f"spring.datasource.password={WORD}\nmail.password=${{MAIL_PASS:{WORD}}}\n",
    "gradle.properties": f"signing.keyId=24875D73\nossrhPassword={WORD}\nMAPS_KEY={RAND}\n",
    "build.gradle": f'release {{\n    storePassword "{WORD}"\n    keyAlias "upload"\n}}\n',
    "settings.xml": f"<server>\n  <username>ann</username>\n  <password>{WORD}</password>\n</server>\n",
    "tomcat-users.xml": f'<user username="ann" password="{WORD}" roles="admin"/>\n',
    "Web.config": f'<add key="Smtp:Password" value="{WORD}" />\n<add key="Mode" value="fast" />\n',
    "hibernate.cfg.xml": f'<property name="hibernate.connection.password">{WORD}</property>\n',
    "Info.plist": f"<key>API_KEY</key>\n<string>{WORD}</string>\n<key>Name</key>\n<string>Shop</string>\n",
    "terraform.tfvars": f'region = "eu-west-1"\ndb_password = "{WORD}"\naws_secret_access_key = "{RAND}"\n',
    "main.tf": f'variable "db_password" {{\n  default = "{WORD}"\n}}\npassword = var.db_password\n',
    "Dockerfile": f"FROM alpine\nENV DB_PASSWORD {WORD}\nENV A=1 API_KEY={WORD} B=2\nARG NPM_TOKEN\n",
    "compose.yaml": f'environment:\n  - MYSQL_PASSWORD={WORD}\n  - "JWT_SECRET={WORD}"\n  - TZ=UTC\n',
    ".github/workflows/ci.yml": f"env:\n  DEPLOY_TOKEN: {WORD}\n  GH_TOKEN: ${{{{ secrets.GH_TOKEN }}}}\n",
    "k8s/deployment.yaml": f"env:\n  - name: DB_PASSWORD\n    value: {WORD}\n  - name: MODE\n    value: fast\n",
    "k8s/db.yaml": f"data:\n  dsn: {RAND}\nkind: Secret\nmetadata:\n  name: db\n---\nkind: ConfigMap\ndata:\n  a: bcd\n",
    "k8s/db.json": f'{{"kind": "Secret", "data": {{"dsn": "{RAND}"}}}}\n',
    "cluster.yaml": f"users:\n- user:\n    client-key-data: «{WRAPPED_KEY}»\n    token: {RAND}\n",
    "wrapped.txt": f"The key:\n\n{lines_of(WRAPPED_KEY, '  ')}\nKeep it safe.\n",
    ".yarnrc.yml": f'npmRegistryServer: "https://registry.example.com"\nnpmAuthToken: "{RAND}"\n',
    "deploy.sh": f'export DB_PASSWORD={WORD}\nPGPASSWORD="{WORD}" psql -h db\nmysql -u ann -p{WORD} shop\n',
    "bin/release": f"curl -u ann:{WORD} https://example.com\ntool --password {WORD} --verbose\n",
    ".zshrc": f"export OPENAI_API_KEY='{WORD}'\nexport EDITOR=vim\n",
    "setup.ps1": f'$env:DB_PASSWORD = "{WORD}"\n',
    "redis.conf": f"port 6379\nrequirepass {WORD}\n",
    "wg0.conf": f"[Interface]\nPrivateKey = «{random_text(43)}=»\n[Peer]\nPublicKey = {random_text(43, 'b')}=\n",
    "analysis.ipynb": f'{{"source": ["api_key = \\"{WORD}\\"\\n", "%env DB_PASSWORD={WORD}\\n", "x = 1"]}}\n',
    "shop/settings.py": f'SECRET_KEY = "«dj-#k(2$z!v»"\nDB = {{"PASSWORD": "{WORD}", "USER": "ann"}}\n',
    "wp-config.php": f"define( 'DB_PASSWORD', '{WORD}' );\ndefine( 'DB_USER', 'ann' );\n",
    "init.sql": f"CREATE USER ann WITH PASSWORD '{WORD}';\nCREATE USER bob IDENTIFIED BY '{WORD}';\n",
    "client.py": f'API_KEY: str = "{RAND}"\nconnect(password="{PASS}")\nos.getenv("DB_PASSWORD", "{PASS}")\n',
    "db.go": f'dsn := "ann:{WORD}@tcp(db)/shop"\nother := "host=db user=ann password={WORD} dbname=shop"\n',
    "db.js": f'connect("mongodb+srv://ann:«p@ss/w0rd»@db.example.com/shop")\nconst u = "redis://:{WORD}@cache";\n',
    "README.md": f"Use postgres://ann:{WORD}@db:5432/shop, or:\n\n    export DB_PASSWORD={PASS}\n",
    "hooks.rb": f'post("https://hooks.slack.com/services/«T01/B02/{plain(RAND)}»")\n',
    "tests/test_tls.py": f'KEY = """\n{KEY}"""\n\ndef test_handshake(): ...\n',
    "Keys.java": f'key = "{HEADER}\\n" +\n  "«{random_text(64)}»\\n" +\n  "«abc=»\\n" +\n  "{FOOTER}";\n',
    "encrypted.txt": f"{HEADER}\nProc-Type: 4,ENCRYPTED\n\n{lines_of(random_text(128))}",
    "putty.txt": f"Private-Lines: 1\n«{random_text(44)}»\nPrivate-MAC: 0a\n",
    ".env copy": f"DB_HOST=localhost\nDEBUG=true\nexport STRIPE={WORD}\n# OLD={WORD}\nA=${{B}}\n",
    "credentials (1).json": f'{{"web": {{"project_id": "shop", "code": "{WORD}", "client_secret": "{WORD}"}}}}\n',
    "secrets - Copy.yml": f"db:\n  login: {WORD}\n  port: 5432\n",
    "database.yml.bak": f"password: {WORD}\n",
    "next-line.yml": f"password:\n  {WORD}\npasswords:\n  - {PASS}\npass: «Correct Horse Battery»\ntoken: «marmaladetoast»\n",
    "groups.json": f'{{"api_keys": ["{RAND}"], "secrets": {{"db": "{PASS}", "mode": "fast"}}, "password":\n "{WORD}"}}\n',
    "qualified.properties": f"password.admin={PASS}\ndbpass={WORD}\npassword.encoder=BCrypt10x\n",
    "ann_accessKeys.csv": f"User name,Password,Secret access key\nann,{WORD},{RAND}\n",
    "res/values/strings.xml": f'<string name="maps_key">{RAND}</string>\n<string name="password">Kennwort</string>\n',
    "core-site.xml": f"<name>fs.secret.key</name>\n<value>{WORD}</value>\n",
    "heredoc.tfvars": f"password = <<EOT\n{WORD}\nEOT\n",
    "Db.cs": f'var main = "Password={WORD};Host=db";\n',
    "Copy of config.json": f'{{"password": "{WORD}"}}\n',
}

ORDINARY = {
    "views.py": 'password = form.password\ntoken = "IDENTIFIER"\nlabel = {"password": "Password"}\nkey = "user_id"\n',
    "auth.ts": 'const PASSWORD = "password";\nheaders.Authorization = `Bearer ${token}`;\nlet secret: string;\n',
    "urls.py": 'a = f"postgres://{user}:{password}@{host}"\nb = "http://localhost:8080/@me"\n',
    "pem.py": f'HEADER = "{HEADER}"\nFOOTER = "{FOOTER}"\n',
    "guide.md": f"Paste your key:\n\n{HEADER}\nMIIEvQ...\n\nPassword: the one that you chose.\n",
    "public.txt": plain(KEY).replace("RSA PRIVATE", "PUBLIC"),
    "references.yml": (
        "password: ${DB_PASSWORD}\nsecret: <%= ENV['S'] %>\ntoken: '{{ vault_token }}'\napi_key: $API_KEY\n"
        "db_password: !Ref Password\npassword_file: /run/secrets/db\nprivate_key: ./keys/a.pem\npass:\n  a: b\n"
    ),
    "ordinary.yml": "id-token: write\nmax_tokens: 4096\nbypass: always\nkey: deps-v1\nsecretName: tls\nauth: basic\n",
    "package.json": '{"dependencies": {"jsonwebtoken": "^9.0.2", "generate-password": "1.7.1"}}\n',
    "locales/de.json": '{"password": "Passwort", "forgotPassword": "Passwort vergessen?"}\n',
    "run.sh": 'PASSWORD="$1"\nTOKEN=$(cat token)\nexport API_KEY="${API_KEY:-}"\ncd "$PWD"\n',
    ".env.example": "DB_PASSWORD=\nAPI_KEY=your-key-here\nSECRET=changeme\nTOKEN=<token>\nHOST=localhost\n",
    "package-lock.json": f'{{"js-tokens": {{"integrity": "sha512-{random_text(86)}=="}}}}\n',
    "driver.c": "nfp_flower_internal_port_can_offload_the_flow(app);\n",
    "pom.xml": "<password>${env.PASSWORD}</password>\n",
}
