# Names by type, spelt as they are stored.
names:
  technology: [Go, Golang, Rust, Python, Java, JavaScript, TypeScript, C, C++, "C#", Ruby, PHP, Perl, Swift, Kotlin,
    Scala, Haskell, Erlang, Elixir, Lua, Dart, OCaml, Fortran, Lisp, Tcl, Objective-C, SQL, HTML, CSS,
    XML, JSON, YAML, Markdown, LaTeX, GraphQL, gRPC, Protobuf, HTTP, HTTPS, TCP, UDP, TLS, SSL, SSH, DNS,
    LDAP, MQTT, WebSocket, WebAssembly, OAuth, JWT, PostgreSQL, Postgres, MySQL, MariaDB, SQLite, Redis,
    Memcached, MongoDB, Cassandra, DynamoDB, Elasticsearch, OpenSearch, ClickHouse, DuckDB, Neo4j,
    Qdrant, Milvus, TiDB, RocksDB, LevelDB, HBase, etcd, ZooKeeper, Kafka, Apache Kafka, RabbitMQ,
    RocketMQ, ActiveMQ, NATS, Pulsar, Hadoop, Spark, Apache Spark, Flink, Lucene, Nginx, Tomcat, Netty,
    Dubbo, MyBatis, Hibernate, Spring, Spring Boot, Spring Cloud, Django, Flask, FastAPI, Celery, Rails,
    Laravel, Gin, React, React Native, Vue, Vue.js, Angular, Svelte, Next.js, Node.js, jQuery, Electron,
    Flutter, Qt, GTK, GTK+, GNOME, KDE, X11, Wayland, OpenGL, Vulkan, SDL, OpenSSL, OpenCV, LLVM, CUDA,
    PyTorch, TensorFlow, NumPy, pandas, Kubernetes, K8s, Istio, Linux, Unix, Debian, Ubuntu, Windows,
    macOS, Android, iOS, AWS, Azure, S3, ".NET", JVM, 微服务架构, 微服务, 机器学习, 深度学习, 知识图谱,
    区块链, 消息队列, 向量数据库]
  tool: [Git, GitHub, GitLab, GitHub Actions, Docker, Docker Compose, Podman, Helm, Terraform, Ansible,
    Jenkins, Prometheus, Grafana, Sentry, Jira, Confluence, Slack, Notion, Trello, Figma, Sketch,
    Photoshop, Blender, Excel, PowerPoint, Zoom, Vim, Neovim, Emacs, VS Code, VSCode, Visual Studio,
    Visual Studio Code, IntelliJ, PyCharm, Xcode, Eclipse, Maven, Gradle, CMake, Bazel, GCC, Clang, GDB,
    npm, Yarn, Webpack, Vite, ESLint, pytest, JUnit, Selenium, Playwright, Postman, curl, FFmpeg,
    Wireshark, Ghidra, Frida, Jupyter, Obsidian, Chrome, Firefox, 飞书, 钉钉, 微信, 企业微信, 语雀]

# Words that give their type to the name beside them.
cues:
  project: [project, 项目]
  technology: [library, framework, database, protocol, language, engine, toolkit, 技术, 框架, 库, 数据库, 协议,
    语言, 引擎]
  tool: [tool, utility, editor, 工具, 编辑器]
  skill: [skill, 技能]

# Relative dates, by their distance from the observation.
dates:
  days: {today: 0, tonight: 0, this morning: 0, yesterday: -1, last night: -1, tomorrow: 1,
    day before yesterday: -2, day after tomorrow: 2,
    今天: 0, 今晚: 0, 昨天: -1, 昨日: -1, 昨晚: -1, 前天: -2, 大前天: -3, 明天: 1, 后天: 2, 大后天: 3}
  months: {this month: 0, last month: -1, next month: 1, 本月: 0, 这个月: 0, 上个月: -1, 上上个月: -2, 下个月: 1}
  years: {this year: 0, last year: -1, next year: 1, 今年: 0, 去年: -1, 前年: -2, 明年: 1}
