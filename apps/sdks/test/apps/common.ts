export const SYSTEM = "You are a coder.";
export const PNG = `iVBORw0KGgo${"A".repeat(39_989)}`;
