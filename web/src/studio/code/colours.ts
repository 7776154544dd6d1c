// How each sort of word looks, and what it is called.

import type { CodeCategory, CodeColour } from "../../../generated/replies";
import { t } from "../../ui/language";
import "./colours.css";

export function colourClass({ category, is_definition }: CodeColour): string {
  return is_definition ? `tok-${category} tok-definition` : `tok-${category}`;
}

const NAMES: Record<CodeCategory, string> = {
  general: "武将",
  skill: "技能",
  card: "牌",
  deck: "牌堆",
  mode: "模式",
  test: "测试",
  function: "函数",
  event: "时机",
  constant: "常量",
  state: "状态",
  local: "变量",
  parameter: "参数",
  field: "字段",
  type: "类型",
  keyword: "关键字",
  comment: "注释",
  string: "文字",
  number: "数字",
};

export function categoryName(category: CodeCategory): string {
  return t(NAMES[category], category);
}
