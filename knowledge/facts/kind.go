package facts

// KindOf gives the Kind that Find would report for a speaker's word for a relative, such as "mother" for "mum".
func (r *Rules) KindOf(word string, chinese bool) string { return r.kindOf(word, chinese) }
