/**
 * The API's values, in English and Chinese.
 * @type {Record<string, [string, string]>}
 */
export const terms = {
  // Kinds, statuses and source types
  note: ["note", "笔记"],
  turn: ["turn", "对话"],
  fact: ["fact", "事实"],
  current: ["current", "当前有效"],
  superseded: ["superseded", "已被取代"],
  outranked: ["outranked", "已被压过"],
  outdated: ["outdated", "已过时"],
  expired: ["expired", "已过期"],
  stale: ["stale", "依据已变"],
  durable: ["durable", "长期有效"],
  revoked: ["revoked", "已撤销"],
  bootstrapped: ["bootstrapped", "预置"],
  user_input: ["from the user", "来自用户"],
  agent: ["from an agent", "来自智能体"],
  tool_output: ["from a tool", "来自工具"],

  // Tiers and roles
  very_high: ["very high", "很高"],
  high: ["high", "高"],
  medium: ["medium", "中"],
  low: ["low", "低"],
  very_low: ["very low", "很低"],
  read: ["read only", "只读"],
  write: ["read and write", "读写"],
  admin: ["admin", "管理员"],

  // Events and operations
  created: ["created", "创建"],
  corroborated: ["corroborated", "佐证"],
  edited: ["edited", "编辑"],
  updated: ["updated", "更新"],
  retracted: ["retracted", "撤回"],
  delete: ["Memory deleted", "删除记忆"],
  delete_entity: ["Entity deleted", "删除实体"],
  delete_relation: ["Relation deleted", "删除关系"],
  revoke: ["Source revoked", "撤销来源"],
  prune: ["Faded memories pruned", "清理淡化的记忆"],
  erase: ["Namespace erased", "清空命名空间"],
  forget: ["Selection forgotten", "遗忘所选内容"],

  // Why two entities may be one
  same_name: ["same name", "同名"],
  alias: ["alias", "别名"],
  spelling: ["similar spelling", "写法相近"],
  short_name: ["short name", "简称"],
  initials: ["initials", "首字母缩写"],

  // Signals
  meaning: ["Close in meaning", "语义相近"],
  among_nearest: ["Among the nearest", "位于最近邻之中"],
  bm25: ["Shared keywords", "关键词匹配"],
  keyword_share: ["Share of the query's words", "查询词覆盖率"],
  rarest_keyword: ["A rare keyword", "罕见关键词"],
  own_id: ["The query has its id", "查询含其 ID"],
  graph: ["Reached through the graph", "经图谱关联"],
  best_in_source: ["A good match in its source", "同一来源中有好的匹配"],
  after_match: ["Follows a match", "紧随匹配项"],
  two_from_match: ["Near a match", "靠近匹配项"],
  keywords_nearby: ["Keywords nearby", "附近有关键词"],
  period: ["From the time asked about", "属于所问的时间"],
  tells_when: ["Says when", "说明了时间"],
  other_speaker: ["Another speaker", "说话人不同"],
  impersonal_turn: ["No first person", "没有第一人称"],
  names_in_turn: ["Has names or numbers", "含名称或数字"],
  filler: ["Only pleasantries", "只是客套话"],
  reranker: ["Reranker", "重排模型"],

  // Errors
  unreachable: ["The service does not answer. Check that it is running.", "服务没有响应，请确认它正在运行。"],
  unavailable: ["The service is busy or starting. Try again in a moment.", "服务正忙或正在启动，请稍后重试。"],
  unauthenticated: ["The service does not know this key.", "服务不认识这个密钥。"],
  forbidden: ["This key may not do that.", "此密钥无权执行该操作。"],
  not_found: ["Not found. It may have been forgotten.", "未找到，可能已被遗忘。"],
  invalid: ["A value is not accepted.", "有输入不符合要求。"],
  ambiguous: ["That name fits several entities. Write it as name#type.", "该名称对应多个实体，请写成“名称#类型”。"],
  version_conflict: ["It has changed meanwhile. Reload the page and look again.", "内容已有变化，请刷新页面后再看。"],
  plan_changed: ["Nothing was forgotten, because what would go has changed. Preview it again.", "将被遗忘的内容已有变化，因此未作任何遗忘。请重新预览。"],
};
